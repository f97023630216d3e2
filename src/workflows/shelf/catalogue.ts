import { isDeepStrictEqual } from "node:util";
import { type DocRow, docsChangedAfter } from "../../../db/docs.js";
import { type ShelfRow, shelfOf } from "../../../db/shelves.js";
import { Library } from "../../docs/library.js";
import type { DocMeta } from "../../engine/doc-meta.js";
import { bearingOf, type Circumstances, lapsesAt, metaIn, readCircumstances } from "./circumstances.js";
import { giveWay, oneAtATime } from "./pacing.js";
import type { ReadingParts } from "./parts.js";

const PAGE = 50;

/** A doc that is at its source, whether it is in use, removed or unreadable. */
export interface Entry {
  row: DocRow;
  /** The last readable one. */
  text?: string;
  meta: DocMeta;
}

/** One workspace's docs in memory. It catches up by reading only the rows that changed since its revision. */
export class Catalogue {
  readonly library = new Library();
  circumstances: Circumstances = {
    sources: [],
    sections: [],
    departedOwners: [],
    announcementChannels: [],
    holdUntil: 0,
  };
  private readonly stored = new Map<string, Omit<Entry, "meta">>();
  private readonly placed = new Map<string, Entry>();
  private readonly inTurn = oneAtATime();
  private revision = -1;
  private nextLapse = Number.POSITIVE_INFINITY;
  /** Of the circumstances in which every doc was placed. */
  private bearing = "";
  /** When the clock alone will next change something. */
  private goodUntil = 0;

  constructor(
    private readonly parts: ReadingParts,
    private readonly workspace: string,
  ) {}

  /** Whatever their audience. */
  entries(): Entry[] {
    return [...this.placed.values()];
  }

  entry(path: string): Entry | undefined {
    return this.placed.get(path);
  }

  async catchUp(): Promise<void> {
    const shelf = await shelfOf(this.parts.db, this.workspace);
    if (this.isBehind(shelf)) await this.inTurn(() => this.load(shelf));
  }

  private isBehind(shelf: ShelfRow): boolean {
    return this.revision < shelf.revision || this.parts.now().getTime() >= this.goodUntil;
  }

  private async load(shelf: ShelfRow): Promise<void> {
    if (!this.isBehind(shelf) || shelf.revision < this.revision) return;
    this.circumstances = await readCircumstances(this.parts, shelf);
    const bearing = bearingOf(this.circumstances);
    if (bearing !== this.bearing || this.parts.now().getTime() >= this.nextLapse) {
      this.nextLapse = Number.POSITIVE_INFINITY;
      for (const path of this.stored.keys()) await this.place(path);
      this.bearing = bearing;
    }
    await this.loadChanges();
    this.revision = shelf.revision;
    this.goodUntil = Math.min(this.circumstances.holdUntil, this.nextLapse);
  }

  private async loadChanges(): Promise<void> {
    let after: { revision: number; path?: string } = { revision: this.revision };
    for (;;) {
      const page = await docsChangedAfter(this.parts.db, this.workspace, after, PAGE);
      for (const { row, text } of page) {
        if (row.gone) this.stored.delete(row.path);
        else this.stored.set(row.path, { row, text: text ?? undefined });
        await this.place(row.path);
        after = row;
      }
      if (page.length < PAGE) return;
    }
  }

  /** Puts a doc in the library, or takes it out, as its row and the circumstances now have it. */
  private async place(path: string): Promise<void> {
    await giveWay();
    const before = this.placed.get(path);
    const entry = this.entryFor(path);
    if (!entry) {
      this.placed.delete(path);
      if (before) this.library.remove(path);
      return;
    }
    if (!before || !isDeepStrictEqual(indexed(before), indexed(entry))) await this.index(entry);
    this.placed.set(path, entry);
  }

  private entryFor(path: string): Entry | undefined {
    const doc = this.stored.get(path);
    if (!doc || lapsesAt(doc.row) <= this.parts.now().getTime()) return undefined;
    this.nextLapse = Math.min(this.nextLapse, lapsesAt(doc.row));
    const meta = metaIn(this.circumstances, doc.row);
    return meta && { ...doc, meta };
  }

  private async index({ row, text, meta }: Entry): Promise<void> {
    const { path, hash, unreadable, unreadableText } = row;
    if (row.removedBy) {
      this.library.remove(path);
    } else if (unreadable) {
      const lastText = [text, unreadableText].filter(Boolean).join("\n\n");
      this.library.putUnreadable({ path, cause: unreadable, lastText, audience: meta.audience });
    } else if (hash && text !== undefined) {
      await this.library.putInTurns({ path, hash, text, meta });
    }
  }
}

function indexed({ row, meta }: Entry): unknown {
  return [row.hash, row.unreadable, row.unreadableText, row.removedBy, meta];
}
