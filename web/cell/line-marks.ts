/** Mark lines of an editor: the one that raised, and the one to look at first. An edit clears them. */

import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass } from "@codemirror/view";

export interface Marks {
  error?: number | null;
  suspect?: number | null;
}

export const setMarks = StateEffect.define<Marks>();

const ERROR = Decoration.line({ class: "cm-error-line" });
const SUSPECT = Decoration.line({ class: "cm-suspect-line" });
const POINTER = new (class extends GutterMarker {
  override elementClass = "cm-suspect-number";
})();

/** Where each marked line starts. A list has one position or none. */
export const lineMarks = StateField.define<Record<keyof Marks, number[]>>({
  create: () => ({ error: [], suspect: [] }),
  update(starts, { docChanged, effects, newDoc }) {
    const marks = effects.find((effect) => effect.is(setMarks))?.value;
    if (!marks && !docChanged) return starts;
    const start = (line?: number | null) =>
      line && line <= newDoc.lines ? [newDoc.line(line).from] : [];
    return { error: start(marks?.error), suspect: start(marks?.suspect) };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ error }) =>
      RangeSet.of(error.map((at) => ERROR.range(at))),
    ),
    EditorView.decorations.from(field, ({ suspect }) =>
      RangeSet.of(suspect.map((at) => SUSPECT.range(at))),
    ),
    gutterLineClass.from(field, ({ suspect }) =>
      RangeSet.of(suspect.map((at) => POINTER.range(at))),
    ),
  ],
});
