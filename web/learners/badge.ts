/** Say whose work is open, in the header of every page. */

import { bdi, button, h } from "../dom";
import { orElse } from "../errors";
import { showBanner } from "../notices/banner";
import { learnerName } from "../progress/learner";
import { hasUnsaved, saving } from "../progress/save-status";
import { watch } from "../progress/storage";
import { SITE } from "../site";
import { SITE_PREFIX } from "./owner";
import { learners, NAMELESS } from "./roster";

const GREETED = `${SITE_PREFIX}greeted`;

export function showOwner(): void {
  const href = new URL("your-work/#whose-work-is-open", SITE).href;
  const badge = h("a", { class: "owner", href, "data-owner": "" });
  const name = () => learnerName() || NAMELESS;
  const show = () => {
    const state = hasUnsaved() ? "Not saved" : "Work of";
    badge.replaceChildren(h("small", {}, state), " ", bdi(name()));
    badge.toggleAttribute("data-unsaved", hasUnsaved());
  };
  watch("learner", show, new AbortController().signal);
  for (const type of ["refused", "recovered"]) saving.addEventListener(type, show);
  show();
  document.querySelector(".md-header__title")?.after(badge);

  // Where the browser is known to be shared, a new tab may well mean a new person.
  if (learners().length > 1 && sessionStorage.getItem(GREETED) === null) {
    const someoneElse = button("I am someone else", () => location.assign(href));
    showBanner(`The work that is open is that of ${name()}.`, someoneElse);
  }
  orElse(() => sessionStorage.setItem(GREETED, ""), undefined);
}
