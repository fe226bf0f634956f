/** Code passes, or the learner drops it. Storage keeps what it displaces. */

import { attemptsAt, forget, save, saveAttempts } from "./storage";

export const dropAttempt = (id: string, code: string) =>
  saveAttempts(
    id,
    attemptsAt(id).filter((attempt) => attempt !== code),
  );

export function recordPass(id: string, code: string): void {
  save("pass", id, { code });
  forget("imported", id);
}
