/** A field with the open learner's student id or email, which is theirs only under their name. */

import { learnerId, MAX_LENGTH, setLearnerId } from "../progress/learner";

/**
 * While `isOwner` is false, someone else may be typing: the field does not show the stored id, and
 * does not replace it. Returns a function to call when the name or the stored id may have changed.
 */
export function mountIdField(field: HTMLInputElement, isOwner: () => boolean): () => void {
  let isEdited = false;

  function update(): void {
    if (isEdited && isOwner()) {
      isEdited = false;
      setLearnerId(field.value.trim());
    }
    // On someone else's hand-in, the stored id would send their marks to its owner.
    const id = isOwner() ? learnerId() : "";
    if (!isEdited && field.value.trim() !== id) field.value = id;
  }

  field.maxLength = MAX_LENGTH;
  field.addEventListener("input", () => {
    isEdited = true;
    update();
  });
  update();
  return update;
}
