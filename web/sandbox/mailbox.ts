/**
 * Pass each job to the worker in shared memory, where it can wait without turning its event loop.
 * So nothing that an answer leaves for later, such as a timer or a promise, ever runs.
 */

const BYTES = 64e6; // more than any job has. Only the part that has been used takes memory.

export const newMailbox = () => new SharedArrayBuffer(4 + BYTES);

const partsOf = (mailbox: SharedArrayBuffer) => ({
  length: new Int32Array(mailbox, 0, 1),
  text: new Uint8Array(mailbox, 4),
});

/** The command sends no job before the last has ended, so the mailbox is empty. */
export function put(mailbox: SharedArrayBuffer, job: string): void {
  const { length, text } = partsOf(mailbox);
  const bytes = new TextEncoder().encode(job);
  text.set(bytes);
  Atomics.store(length, 0, bytes.length);
  Atomics.notify(length, 0);
}

export function take(mailbox: SharedArrayBuffer): string {
  const { length, text } = partsOf(mailbox);
  Atomics.wait(length, 0, 0);
  return new TextDecoder().decode(text.slice(0, Atomics.exchange(length, 0, 0)));
}
