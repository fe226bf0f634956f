/** The playground: the list of experiments, and the toolbar of the one that is open. */

import { latestRun } from "../cell/run";
import { runAll } from "../cell/run-all";
import { all, bdi, button, h, one, type Part, removalButton, setChildren } from "../dom";
import { replaceQuery } from "../navigation/query";
import { reveal } from "../navigation/reveal";
import { float } from "../notices/banner";
import { type Settings, settingsOf } from "../progress/controls";
import { MAX_EXPERIMENT_NAME } from "../progress/records";
import { watch } from "../progress/storage";
import { openShareDialog } from "../share/dialog";
import { type Binned, eraseCells, showBin } from "./bin";
import { CellList } from "./cells";
import {
  addressOf,
  allExperiments,
  changeExperiment,
  createExperiment,
  experimentOf,
  FIRST,
  forgetExperiment,
  freeName,
} from "./experiments";

const NOT_HERE =
  "That experiment is not among the work that is open in this browser. Its address works only where it is saved.";

const liveExperiments = () => allExperiments().filter(([, { deleted }]) => !deleted);
const lastOpened = () =>
  liveExperiments().toSorted(([, a], [, b]) => b.opened - a.opened)[0]?.[0] ?? "";
const namedIn = (address: { search: string }) =>
  new URLSearchParams(address.search).get("experiment");

export class Playground {
  private readonly name: HTMLInputElement;
  private readonly model: HTMLElement;
  private readonly links = new Map<string, HTMLAnchorElement>();
  private readonly pathname = location.pathname;
  /** It floats, since what it tells of may be anywhere on a long page. */
  private readonly message = h("div", {
    class: "banner",
    role: "status",
    tabindex: "-1",
    "data-said": "",
  });
  private closing = new AbortController();
  private cells!: CellList;

  constructor(
    private readonly root: HTMLElement,
    signal: AbortSignal,
  ) {
    this.name = one(root, "[data-experiment-name]");
    this.name.maxLength = MAX_EXPERIMENT_NAME;
    this.model = one(root, ".experiment-cell");
    this.model.remove();
    for (const each of [root, this.model].flatMap((part) => all(part, "[data-waits]")))
      each.removeAttribute("disabled");

    // The toolbar's buttons, by their data-do in templates/playground.html.
    const actions: Record<string, (pressed: HTMLElement) => unknown> = {
      new: () => this.openNew("Experiment", []),
      share: () => openShareDialog(root, this.savedName, this.cells.shown),
      "run-all": () => runAll(this.cells.shown),
      rename: () => this.editName(),
      duplicate: () => this.duplicate(),
      delete: () => this.delete(),
      "add-cell": () => this.cells.add(),
      example: ({ dataset }) => this.openNew(dataset.name ?? "", JSON.parse(dataset.codes ?? "")),
    };
    for (const each of all(root, "[data-do]"))
      each.addEventListener("click", ({ detail }) => {
        if (detail < 2) actions[each.dataset.do ?? ""]?.(each); // a double click counts once
      });
    this.name.addEventListener("input", () => this.rename());
    this.name.addEventListener("blur", () => this.update());
    this.name.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault(); // or the cell would get a new line
      this.cells.focus();
    });

    window.addEventListener("click", (event) => this.followLink(event), { signal, capture: true });
    addEventListener("popstate", () => this.followAddress(), { signal });
    watch("experiment", () => this.update(), signal);
    signal.addEventListener("abort", () => {
      this.closing.abort();
      this.message.remove();
    });
    this.open(namedIn(location) ?? lastOpened());
  }

  private get savedName(): string {
    return experimentOf(this.cells.id)?.name ?? "";
  }

  /** With no parts, it takes the last message away. */
  private readonly say = (...parts: Part[]): void => {
    const { message } = this;
    message.remove();
    if (!parts.length) return;
    const isButton = (part: Part) => part instanceof HTMLButtonElement;
    const dismiss = button("Dismiss", () => {
      message.remove();
      one(this.root, "[data-do=new]").focus({ preventScroll: true });
    });
    const text = h("span", {}, ...parts.filter((part) => !isButton(part)));
    message.replaceChildren(text, ...parts.filter(isButton), dismiss);
    float(message);
    message.focus({ preventScroll: true }); // the button that had the focus may be gone
  };

  /** As a step that Back undoes. */
  private goTo(id: string): void {
    history.pushState(null, "", addressOf(id));
    this.open(id);
  }

  private open(wanted: string): void {
    const experiment = experimentOf(wanted);
    const id = experiment && !experiment.deleted ? wanted : lastOpened();
    this.closing.abort();
    this.closing = new AbortController();
    const place = one(this.root, "[data-cells]");
    this.cells = new CellList(place, this.model, id, this.say, this.closing.signal);
    if (id !== lastOpened()) changeExperiment(id, () => ({ opened: Date.now() }));
    // So that a reload of this tab opens it again, whatever other tabs have opened since.
    const hasOthers = liveExperiments().some(([each]) => each !== FIRST);
    replaceQuery(hasOthers ? new URL(addressOf(id)).search : "");
    this.showName();
    this.update();
    if (id === wanted || !wanted) this.say();
    else if (experiment?.cells.length) this.tellOfDeletion(wanted);
    else this.say(NOT_HERE);
  }

  private update(): void {
    const { root, cells } = this;
    const experiment = experimentOf(cells.id);
    const isGone = experiment ? experiment.deleted : !!cells.id || !!lastOpened();
    if (isGone) {
      this.open(cells.id);
      return;
    }
    const links = liveExperiments().map(([id, { name }]) => {
      const link = this.links.get(id) ?? h("a", { href: addressOf(id), dir: "auto" });
      this.links.set(id, link);
      if (link.textContent !== name) link.textContent = name;
      link.ariaCurrent = id === cells.id ? "true" : null;
      return link;
    });
    setChildren(one(root, "[data-experiments]"), links);
    one(root, "[data-experiment]").hidden = !experiment;
    one(root, "[data-experiment]").dataset.experiment = cells.id;
    if (document.activeElement !== this.name) this.showName();
    cells.update();
    showBin(one(root, "[data-removed-cells]"), cells.binned, this.say);
    showBin(one(root, "[data-deleted]"), this.binned, this.say);
  }

  private showName(): void {
    this.name.value = this.savedName;
  }

  private editName(): void {
    this.name.focus();
    this.name.select();
  }

  /** At each key, as code is saved. An empty field leaves the name as it was. */
  private rename(): void {
    const [{ id }, { value }] = [this.cells, this.name];
    if (value.trim()) changeExperiment(id, () => ({ name: freeName(value, id) }));
  }

  /** The theme takes a link to another query for a move within this page, and would change nothing. */
  private followLink(event: MouseEvent): void {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const id = link?.pathname === this.pathname && !link.hash && namedIn(link);
    if (!id || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (id !== this.cells.id) this.goTo(id);
  }

  /** The address names none while the first is the only one. */
  private followAddress(): void {
    const id = location.pathname === this.pathname && (namedIn(location) ?? FIRST);
    if (id && id !== this.cells.id) this.open(id);
  }

  private openNew(name: string, codes: string[], controls?: Settings[]): void {
    this.goTo(createExperiment(name, codes.length ? codes : [""], controls));
    if (codes.length) one(this.root, "[data-do=run-all]").focus({ preventScroll: true });
    else this.editName();
    reveal(one(this.root, "[data-experiment]"), one(this.root, ".experiment-tabs"));
  }

  private duplicate(): void {
    const { shown } = this.cells;
    const [codes, controls] = [
      shown.map(({ code }) => code),
      shown.map(({ id }) => settingsOf(id)),
    ];
    this.openNew(this.savedName, codes, controls);
  }

  private delete(): void {
    for (const { id } of this.cells.shown) latestRun(id)?.stop();
    changeExperiment(this.cells.id, () => ({ deleted: true }));
  }

  private tellOfDeletion(id: string): void {
    const name = bdi(experimentOf(id)?.name ?? "");
    const undo = removalButton("Undo", () => this.restore(id));
    this.say("“", name, "” is deleted. It is kept under “Deleted experiments”.", undo);
  }

  private restore(id: string): void {
    changeExperiment(id, ({ name }) => ({ name: freeName(name, id), deleted: undefined }));
    this.open(id);
    this.name.focus();
  }

  private get binned(): Binned[] {
    return allExperiments()
      .filter(([, { deleted, cells }]) => deleted && cells.length)
      .map(([id, { name, cells }]) => ({
        id,
        name,
        codes: cells.map((cell) => this.cells.codeOf(cell)),
        restore: () => this.restore(id),
        deleteForGood: () => {
          const now = experimentOf(id); // another tab may have restored it
          if (!now?.deleted) return;
          eraseCells(now.cells.map((cell) => cell.id));
          forgetExperiment(id);
        },
      }));
  }
}
