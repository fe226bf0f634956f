/**
 * The changes that one run makes to the learner's files. What a save does depends on what is there:
 *
 *   nothing, or this run's own last save    it takes that place, as a checkpoint does
 *   the file as the run first saw it        that file becomes an earlier file
 *   a file that another tab saved since     that one stays, and this run goes on under a free name
 */

import { reportWork } from "../progress/save-status";
import { change } from "./database";
import { stamped, stampOf } from "./keys";
import { addEarlier, areEqual, freeName } from "./store";

/** What a file's card shows. It has no `stored` until the first save has been written. */
export interface Saved {
  /** The name that Python uses. */
  wanted: string;
  stored?: { name: string; bytes: number; notes: string[] };
}

export class RunFiles {
  /** By the name that Python uses: the name in storage, and the stamp of this run's last save. */
  private readonly own = new Map<string, { name: string; stamp?: string }>();
  /** Of the saves that come while one is being written, only the last is. */
  private readonly waiting = new Map<string, { content: Blob }>();
  private readonly notes = new Map<string, Set<string>>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly atStart: Map<string, Blob>,
    private readonly show: (saved: Saved) => void,
  ) {}

  save(wanted: string, content: Blob): void {
    // The card takes its place now. By the end of the write, Python may be in the middle of a print.
    if (!this.notes.has(wanted)) this.show({ wanted });
    const notes = this.notes.get(wanted) ?? new Set();
    this.notes.set(wanted, notes);
    const waiting = this.waiting.get(wanted);
    if (waiting) waiting.content = content;
    else this.last = this.write(wanted, { content }, notes);
  }

  /** What the run itself has made and then deletes was only scratch. */
  delete(wanted: string): void {
    this.waiting.delete(wanted);
    this.last = change(async (contents, writes) => {
      const { name, stamp } = this.own.get(wanted) ?? { name: wanted };
      const there = contents.get(name);
      if (there && stampOf(there) !== stamp) await addEarlier(contents, writes, name, there);
      writes.set(name, null);
    });
  }

  /** Resolves when every change so far has been made. */
  async settle(): Promise<void> {
    await this.last;
  }

  private write(wanted: string, save: { content: Blob }, notes: Set<string>): Promise<void> {
    this.waiting.set(wanted, save);
    return change(async (contents, writes) => {
      if (this.waiting.get(wanted) === save) this.waiting.delete(wanted);
      const { content } = save;
      let { name, stamp } = this.own.get(wanted) ?? { name: wanted };
      let other = contents.get(name);
      if (stampOf(other) === stamp) other = undefined;
      if (other && stampOf(other) !== stampOf(this.atStart.get(name))) {
        const taken = name;
        name = await freeName(contents, wanted, content);
        other = contents.get(name);
        if (name !== taken)
          notes.add(`Another tab has saved ${taken}, so this one is called ${name}`);
      }
      // The same bytes again make it the latest, but not this run's own to write over.
      const isSame = other && (await areEqual(other, content));
      if (other && !isSame) {
        await addEarlier(contents, writes, name, other);
        notes.add(`The earlier ${name} is kept under “Deleted and replaced”, in Your work`);
      }
      const file = stamped(content, Date.now(), isSame ? stampOf(other) : undefined);
      this.own.set(wanted, { name, stamp: isSame ? undefined : stampOf(file) });
      writes.set(name, file);
      reportWork();
      this.show({ wanted, stored: { name, bytes: content.size, notes: [...notes] } });
    });
  }
}
