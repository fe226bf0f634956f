/**
 * The passed answers that other code calls. The grader needs them for a call that the reference
 * cannot take, such as softmax(s, -1).
 */

import { pythonLanguage } from "@codemirror/lang-python";

/** Words in comments and strings are not names, or a docstring would bring in half the course. */
function namesIn(code: string): string[] {
  const names: string[] = [];
  pythonLanguage.parser.parse(code).iterate({
    enter({ name, from, to }) {
      if (name === "VariableName") names.push(code.slice(from, to));
    },
  });
  return names;
}

/** Those of `answers` that the `codes` name, directly or through one another. */
export function helpersOf(codes: string[], answers: Map<string, string>): Map<string, string> {
  const helpers = new Map<string, string>();
  const names = new Set(codes.flatMap(namesIn));
  for (const name of names) {
    const code = answers.get(name);
    if (code === undefined) continue;
    helpers.set(name, code);
    for (const next of namesIn(code)) names.add(next); // the outer loop reaches these too
  }
  return helpers;
}
