/** Bring each page's widgets to life. The theme swaps pages without a reload, so Python stays. */

import { mountModelNotes } from "./assets/model-notes";
import { Cell } from "./cell/cell";
import { isAnyRunning } from "./cell/run";
import { explainDiagrams } from "./diagram/explain";
import { all } from "./dom";
import { mountFileList } from "./files/list";
import {
  loadAssignments,
  loadChat,
  loadExplorer,
  loadFigure,
  loadMediaList,
  loadPlayground,
  loadPractice,
  loadShared,
} from "./lazy-widgets";
import { showOwner } from "./learners/badge";
import { isErased } from "./learners/owner";
import { mountLearners } from "./learners/panel";
import { followSwitches } from "./learners/roster";
import { isolateAtFirstChance } from "./navigation/isolate";
import { revealDetails } from "./navigation/reveal";
import { rememberScroll } from "./navigation/scroll";
import { freeLastPage, trackMediaListeners } from "./navigation/teardown";
import { storeCourse, watchForUpdates } from "./offline/client";
import { mountStoredModels } from "./offline/stored-models";
import { mountImports } from "./progress/check-imported";
import { mountCourseMap } from "./progress/map";
import { watchSaving } from "./progress/persistence";
import { mountNextStep } from "./progress/route";
import { hasUnsaved } from "./progress/save-status";
import { mountSolution } from "./progress/solutions";
import { save } from "./progress/storage";
import { mountTasks } from "./progress/your-work";
import { followSearchHits, mountFolds } from "./prose/folds";
import { explainTerms } from "./prose/glossary";
import { mayPreload } from "./python/interpreter";
import { reportKilledTab } from "./python/killed-tab";
import { firstReady, warmUp } from "./python/pool";
import { mountQuiz } from "./quiz/quiz";
import { mountReview } from "./quiz/review";
import { SITE } from "./site";

declare global {
  interface Window {
    /** The theme's stream of pages. It replays the current one to a new subscriber. */
    document$?: { subscribe(listener: () => void): void };
  }
}

let mounted: Element | null = null;
let leaving = new AbortController();

function mountPage(): void {
  const page = document.querySelector<HTMLElement>(".md-content");
  if (!page || page === mounted) return;
  mounted = page;
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  freeLastPage();
  const restoreScroll = rememberScroll(page, signal);

  // The playground mounts the cells of whichever experiment it opens.
  const roots = all(page, "[data-cell]:not([data-playground] *)");
  const cells = roots.map((cell) => new Cell(cell, signal));
  if (page.querySelector("[data-cell]") && mayPreload()) warmUp();
  mountModelNotes(page, signal);
  mountFolds(page, signal);
  for (const each of all<HTMLDetailsElement>(page, "[data-solution]")) mountSolution(each, signal);
  for (const quiz of all(page, "[data-quiz]")) mountQuiz(quiz, signal);
  for (const review of all(page, "[data-review]")) mountReview(review, signal);
  for (const map of all(page, "[data-course-map]")) mountCourseMap(map, signal);
  for (const root of all(page, "[data-next-step]")) mountNextStep(root, signal);
  for (const root of all(page, "[data-practice]")) loadPractice(root, signal);
  for (const root of all(page, "[data-playground]")) loadPlayground(root, signal);
  for (const root of all(page, "[data-assignments]")) loadAssignments(root, signal);
  for (const root of all(page, "[data-chat]")) loadChat(root, signal);
  for (const root of all(page, "[data-explorer]")) loadExplorer(root, signal);
  for (const root of all(page, "[data-figure]")) loadFigure(root, signal);
  for (const root of all(page, "[data-shared]")) loadShared(root, signal);
  for (const root of all(page, "[data-files]")) mountFileList(root, signal);
  for (const root of all(page, "[data-media]")) loadMediaList(root, signal);
  for (const root of all(page, "[data-imports]")) mountImports(root, signal);
  for (const root of all(page, "[data-learners]")) mountLearners(root, signal);
  for (const root of all(page, "[data-tasks]")) mountTasks(root, signal);
  for (const root of all(page, "[data-tasks=models]")) mountStoredModels(root, signal);
  restoreScroll(Promise.all(cells.map((cell) => cell.settle())));
  const lesson = location.pathname.slice(SITE.pathname.length).match(/^lessons\/([^/]+)/)?.[1];
  if (lesson) save("visit", "last", { lesson });

  // The theme reads plain letters as shortcuts: n for the next page, s for search.
  page.addEventListener("keydown", (event) => {
    const inWidget = (event.target as Element).closest(
      "[data-cell], [data-chat], [data-explorer], [data-quiz], [data-diagram], [data-figure], [data-assignments], [data-playground], .route-choice, .exercise",
    );
    if (inWidget && event.key.length === 1) event.stopPropagation();
  });
}

// A second after Python, so as not to slow the first result. Where it fails, all else still works.
firstReady.then(() => setTimeout(() => storeCourse().catch(() => {}), 1000));
followSwitches();
watchSaving();
showOwner();
watchForUpdates();
isolateAtFirstChance();
reportKilledTab();
document.querySelector(".md-search")?.setAttribute("aria-label", "Search"); // the theme gives no name
// A run and unsaved work outlast a change of page, but not a reload or a visit to another site.
addEventListener("beforeunload", (event) => {
  if ((isAnyRunning() || hasUnsaved()) && !isErased()) event.preventDefault();
});
trackMediaListeners();
explainDiagrams();
explainTerms();
followSearchHits();
revealDetails();
mountPage();
window.document$?.subscribe(() => {
  mountPage();
  // By now the theme has put each table in a box that scrolls. With the focus, arrow keys scroll it.
  for (const box of all(document.body, ".md-typeset__scrollwrap")) box.tabIndex = 0;
});
