/** The syntax tree of all of an editor's code. */

import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";

export type SyntaxTree = ReturnType<typeof syntaxTree>;

/**
 * CodeMirror's own tree ends where its time ran out, which on a busy device may be the first line.
 * This takes as long as it needs. After an edit, only the part around the edit is parsed again.
 */
export const wholeTree = (state: EditorState): SyntaxTree =>
  ensureSyntaxTree(state, state.doc.length, Infinity) ?? syntaxTree(state);
