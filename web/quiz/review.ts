/** The review page: the questions that the learner has missed, to try again. */

import { all, counted, one } from "../dom";
import { load, watch } from "../progress/storage";
import { mountQuiz } from "./quiz";

const isMissed = (id = "") => load("quiz", id)?.missed;

export function mountReview(root: HTMLElement, signal: AbortSignal): void {
  /** A question that has been put right stays in view, with its explanation. */
  function update(): void {
    for (const template of all<HTMLTemplateElement>(root, "template")) {
      if (!isMissed(template.dataset.question)) continue;
      const quiz = one(template.content, "[data-quiz]");
      template.replaceWith(template.content);
      mountQuiz(quiz, signal, true);
    }
    const left = all(root, "[data-quiz]").filter((quiz) => isMissed(quiz.dataset.quiz)).length;
    one(root, "[data-summary]").textContent = left
      ? `${counted(left, "question")} to try again.`
      : "Nothing to review. A question that you miss in a lesson comes back here.";
  }
  update();
  watch("quiz", update, signal);
}
