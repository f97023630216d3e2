import type { Doc } from "../../docs/doc.js";
import type { Library } from "../../docs/library.js";
import type { Span } from "../../engine/reading.js";
import { placings } from "../check/propose-fix/placing.js";
import { type Change, inDoc, type QuotedStatement } from "../check/propose-fix/statements.js";
import type { FixDeps, FixRow } from "./dependencies.js";

/**
 * The fix with its places in the docs as they are now, so that edits elsewhere do it no harm. Undefined when the
 * words that it changes or follows are gone, or it has been made by hand.
 */
export async function locateFix(row: FixRow, deps: FixDeps): Promise<FixRow | undefined> {
  if (row.change) {
    const change = await locateChange(row.workspace, row.change, deps);
    return change && { ...row, change };
  }
  const sides = await locateAll(row.workspace, row.sides, deps);
  return sides && { ...row, sides };
}

export async function locateAll(
  workspace: string,
  statements: QuotedStatement[],
  deps: FixDeps,
): Promise<QuotedStatement[] | undefined> {
  const library = await deps.docs.open(workspace);
  const found: QuotedStatement[] = [];
  for (const statement of statements) {
    const doc = library.get(statement.path, "all");
    const start = doc && (await startNow(workspace, statement, doc, deps));
    if (!doc || start === undefined) return undefined;
    const now = doc.hash === statement.hash ? statement : moved(statement, start, library);
    if (!now) return undefined;
    found.push(now);
  }
  return found;
}

async function locateChange(workspace: string, change: Change, deps: FixDeps): Promise<Change | undefined> {
  const [wrong, right] = (await locateAll(workspace, [change.wrong, change.right], deps)) ?? [];
  const library = await deps.docs.open(workspace);
  const doc = library.get(change.path, "all");
  if (!wrong || !right || !doc || library.get(right.path, "all")?.meta.outdated) return undefined;
  const start = change.start + wrong.start - change.wrong.start;
  const now = { ...change, wrong, right, start, hash: doc.hash };
  if (doc.hash === change.hash) return now;
  const added = change.after.startsWith(change.before) ? change.after.slice(change.before.length) : undefined;
  const words = added?.replace(/^\./, "").trim();
  if (words && timesIn(doc.text, words) > (await timesBefore(workspace, change, words, deps)))
    return undefined;
  if (doc.text.startsWith(change.before, start)) return now;

  // A sentence that was to follow the rule's paragraph or table follows it as it is now.
  const general = added !== undefined && /^$|^\.?\s/.test(added) ? inDoc(wrong, library) : undefined;
  if (!general || change.kind !== "exception") return undefined;
  const places = placings(general, words ?? "");
  const place = (added?.includes("\n") && places.at(-1)) || places[0];
  return { ...now, ...place, ...(!words && { after: place.before }) };
}

async function timesBefore(
  workspace: string,
  change: Change,
  words: string,
  { docs }: FixDeps,
): Promise<number> {
  return timesIn((await docs.version(workspace, change.path, change.hash))?.text ?? "", words);
}

/** Words that stand in several places are known by their order, so long as none has come or gone. */
async function startNow(
  workspace: string,
  { path, hash, start, quote }: QuotedStatement,
  doc: Doc,
  { docs }: FixDeps,
): Promise<number | undefined> {
  if (doc.hash === hash) return start;
  const earlier = await docs.version(workspace, path, hash);
  const [was, now] = [earlier ? startsOf(earlier.text, quote) : [start], startsOf(doc.text, quote)];
  return was.length === now.length ? now[was.indexOf(start)] : undefined;
}

/** Undefined when words were added to its sentence, which makes it another. */
function moved(statement: QuotedStatement, start: number, library: Library): QuotedStatement | undefined {
  const by = start - statement.start;
  const shift = (span: Span): Span => ({ start: span.start + by, end: span.end + by });
  const passages = library.passagesOf(statement.path);
  const sentences = passages.flatMap((passage) => passage.sentences);
  const first = sentences.find((one) => one.start === start);
  if (!first || !passages[0] || !sentences.some(({ end }) => end === statement.end + by)) return undefined;
  return {
    ...statement,
    ...shift(statement),
    line: first.line,
    hash: passages[0].doc.hash,
    answerSpan: statement.answerSpan && shift(statement.answerSpan),
  };
}

function startsOf(text: string, words: string): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(words); words && at >= 0; at = text.indexOf(words, at + 1)) starts.push(at);
  return starts;
}

function timesIn(text: string, words: string): number {
  return startsOf(text, words).length;
}
