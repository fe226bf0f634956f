/** Mark lines of an editor: the one that raised, and the one to look at first. An edit clears them. */

import type { EditorState, RangeValue } from "@codemirror/state";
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

const marked = StateField.define<Marks>({
  create: () => ({}),
  update: (old, { docChanged, effects }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? {} : old),
});

function onLine<Look extends RangeValue>(state: EditorState, mark: keyof Marks, look: Look) {
  const line = state.field(marked)[mark];
  return RangeSet.of(line && line <= state.doc.lines ? look.range(state.doc.line(line).from) : []);
}

export const lineMarks = [
  marked,
  EditorView.decorations.compute([marked], (state) => onLine(state, "error", ERROR)),
  EditorView.decorations.compute([marked], (state) => onLine(state, "suspect", SUSPECT)),
  gutterLineClass.compute([marked], (state) => onLine(state, "suspect", POINTER)),
];
