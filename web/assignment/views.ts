/** The three uses of a `::: assignments` block. addnorm/lessons/assignments.py names them too. */

import type { Lesson } from "./course";
import { mountList } from "./list";
import { mountAssignment } from "./page";
import { mountPicker } from "./picker";

const VIEWS = { set: mountPicker, open: mountAssignment, list: mountList };

export function mountAssignments(root: HTMLElement, leaving: AbortSignal): void {
  const course: Lesson[] = JSON.parse(root.dataset.course ?? "");
  VIEWS[root.dataset.assignments as keyof typeof VIEWS](root, course, leaving);
}
