/** Completion of the names that every run starts with. The Python mode adds the learner's own. */

import {
  type Completion,
  CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { localCompletionSource } from "@codemirror/lang-python";
import type { EditorState } from "@codemirror/state";
import { files } from "../assets/manifest";
import { BUILT } from "../site";
import { wholeTree } from "./syntax-tree";

/** Written by addnorm/build/names.py, and fetched at the first keystroke. */
let names: Promise<Record<string, Completion[]>> | undefined;

/** Those that its code sets at the top level. */
const namesSetIn = (state: EditorState) =>
  localCompletionSource(new CompletionContext(state, 0, true))?.options ?? [];

/** `above` has the cells whose names this one inherits. */
export async function completeCourseNames(
  context: CompletionContext,
  above: EditorState[],
): Promise<CompletionResult | null> {
  const inside = wholeTree(context.state).resolveInner(context.pos, -1).name;
  if (/Comment|String|Number/.test(inside)) return null;
  const typed = context.matchBefore(/[\w.]*/)?.text ?? "";
  if ((!typed && !context.explicit) || /^\d|\.\./.test(typed)) return null;

  names ??= fetch(new URL(files.names.path, BUILT))
    .then((response) => response.json())
    .catch(() => {
      names = undefined; // try again at the next keystroke
      return {};
    });
  const byOwner = new Map(Object.entries(await names));
  const dot = typed.lastIndexOf(".");
  const options =
    dot < 0
      ? [...(byOwner.get("") ?? []), ...above.flatMap(namesSetIn)]
      : (dot && byOwner.get(typed.slice(0, dot))) || byOwner.get(".");
  return { from: context.pos - typed.length + dot + 1, options: options ?? [], validFor: /^\w*$/ };
}
