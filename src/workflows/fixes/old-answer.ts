import { cite, type Doc } from "../../docs/doc.js";
import type { Library } from "../../docs/library.js";
import { compare } from "../../engine/compare.js";
import { quoteOf } from "../../engine/finding.js";
import type { Claim, Statement } from "../../engine/reading.js";
import type { Quote } from "../../engine/result.js";
import { overlaps } from "../../engine/words.js";
import { readBuiltIn } from "../../readers/builtin/read.js";
import { findWords } from "../../readers/model/locate.js";
import { yieldToEventLoop } from "../../util/event-loop.js";
import { isNarrower } from "../check/propose-fix/validate.js";
import type { NewVersion } from "../doc-store/doc-store.js";
import type { Person } from "../ports.js";
import type { StoredApproval } from "../replies/types.js";
import { type Rewording, rewordingsIn, subjectOf } from "./changed-answers.js";
import { type FixDeps, recentSince, refused } from "./dependencies.js";
import { fitToShow } from "./past-checks.js";
import { mayDecide, mayView, type ReviewSubject, shownOf } from "./reviewers.js";

export const NOTICE_JOB = "fixes.notice";
/** Long enough to cover the retries of the job that brought the version. */
const ONCE_SECONDS = 600;
const MOST_APPROVALS = 5000;

/** Two versions of a doc, and when the second came. All else is worked out from these. */
export interface VersionPair {
  workspace: string;
  path: string;
  from: string;
  to: string;
  at: number;
  /** Who could see the doc before. */
  audience: string[];
}

export interface OldAnswer extends VersionPair, ReviewSubject {
  doc: Doc;
  changes: { was: string; now: string }[];
  /** Approved replies that gave it: the sentence that did, masked. */
  replies: { id: string; agent: string; at: Date; words: string }[];
  macros: Quote[];
}

export function noteNewVersion({ workspace, path, before, after }: NewVersion, deps: FixDeps): Promise<void> {
  const pair = {
    workspace,
    path,
    from: before.hash,
    to: after.hash,
    at: deps.now().getTime(),
    audience: after.meta.audience,
  };
  return deps.db.transaction(async (tx) => {
    const isFirst = await deps.once(workspace, `changed:${path}:${pair.from}:${pair.to}`, {
      seconds: ONCE_SECONDS,
      tx,
    });
    if (isFirst) await deps.jobs.add<VersionPair>(NOTICE_JOB, pair, { tx });
  });
}

/** Undefined when no answer changed, or there is nothing worth telling. It asks no model. */
export async function oldAnswerOf(pair: VersionPair, deps: FixDeps): Promise<OldAnswer | undefined> {
  const { workspace, path } = pair;
  const library = await deps.docs.open(workspace);
  const [before, doc] = await Promise.all(
    [pair.from, pair.to].map((hash) => deps.docs.version(workspace, path, hash)),
  );
  if (!before || !doc || doc.meta.kind === "slack" || doc.meta.kind === "release_note") return undefined;
  const rewordings = rewordingsIn(before, doc);
  if (rewordings.length === 0) return undefined;

  const period = { since: recentSince(new Date(pair.at)), limit: MOST_APPROVALS };
  const approvals = fitToShow(
    await deps.replies.approvalsCiting(workspace, path, period),
    doc,
    library,
  ).filter(({ at }) => at.getTime() <= pair.at);
  const changed = rewordings.filter(
    (one) => one.dropped.length > 0 || approvals.some((approval) => wordsGiving([one], approval)),
  );
  const replies = approvals.flatMap((approval) => {
    const words = wordsGiving(changed, approval);
    return words ? { id: approval.id, agent: approval.asker, at: approval.at, words } : [];
  });
  // Mending a macro or an outdated doc changes no policy.
  const isPolicy = doc.meta.kind !== "macro" && !doc.meta.outdated;
  if (changed.length === 0 || (!isPolicy && replies.length === 0)) return undefined;
  const macros = await macrosGiving(changed, doc, library);
  return {
    ...pair,
    doc,
    paths: [path],
    shown: [
      { path, audience: pair.audience },
      ...shownOf(
        macros.map((macro) => macro.path),
        library,
      ),
    ],
    changes: changed.map(({ was, now }) => ({ was: was.text, now: now.text })),
    replies,
    macros,
  };
}

/** The list behind a notice, with the agents' names. */
export async function openOldAnswer(person: Person, pair: VersionPair, deps: FixDeps): Promise<OldAnswer> {
  const shown = [{ path: pair.path, audience: pair.audience }];
  const gone = refused("There is no such list.");
  if (!(await mayView(person, shown, deps))) throw gone;
  if (!(await mayDecide(person, { ...pair, paths: [pair.path], shown }, deps)))
    throw refused("Only the doc's owner or an admin can open this list.");
  const found = await oldAnswerOf(pair, deps);
  if (!found) throw gone;
  const asker = await deps.docs.askerOf(person);
  const library = await deps.docs.open(person.workspace);
  const names = new Map<string, string>();
  for (const { agent } of found.replies)
    names.set(agent, names.get(agent) ?? (await deps.directory.person(person.workspace, agent)).name);
  return {
    ...found,
    macros: found.macros.filter(({ path }) => library.get(path, asker.groups)),
    replies: found.replies.map((reply) => ({ ...reply, agent: names.get(reply.agent) ?? "" })),
  };
}

function wordsGiving(rewordings: Rewording[], { record }: StoredApproval): string | undefined {
  const reading = record.readings[0]?.reading;
  const claim = reading?.claims.find((one) => rewordings.some((rewording) => gives(one, rewording)));
  return claim && (reading?.parts[claim.part]?.text ?? claim.text);
}

/** The claim agrees with the old sentence, on an answer that the new one has dropped. */
function gives({ answer, statements }: Claim, { passage: { doc }, was, now, dropped }: Rewording): boolean {
  if (!answer) return false;
  const isOld = ({ citation, conditions }: Statement): boolean =>
    citation.path === doc.path &&
    !conditions.some(({ kind, state }) => kind === "scope" && state === "notMet") &&
    (citation.hash === doc.hash
      ? overlaps(citation, was)
      : citation.quote.includes(doc.text.slice(was.start, was.end)));
  if (!statements.some((one) => isOld(one) && compare(answer, one.answer) === "same")) return false;
  if (answer.kind === "options")
    return answer.options.some((option) => findWords(was.text, option) && !findWords(now.text, option));
  return dropped.some((old) => compare(answer, old) === "same");
}

/** Each macro's sentence is read as a reply would be, against the doc as it was. */
async function macrosGiving(changed: Rewording[], doc: Doc, library: Library): Promise<Quote[]> {
  const subjects = changed.map((one) => ({
    one,
    subject: subjectOf([...one.passage.headings, one.was.text].join(". ")),
  }));
  const quotes: Quote[] = [];
  for (const macro of library.list("all")) {
    if (macro.meta.kind !== "macro" || macro.meta.outdated || isNarrower(macro.meta, doc.meta)) continue;
    for (const sentence of library.passagesOf(macro.path).flatMap(({ sentences }) => sentences)) {
      const own = subjectOf(sentence.text);
      const stillDoes = subjects.some(({ one, subject }) => {
        if (!own.some((concept) => subject.includes(concept))) return false;
        const { claims } = readBuiltIn({
          reply: sentence.text,
          customer: "",
          facts: {},
          passages: [one.passage],
        });
        return claims.some((claim) => gives(claim, one));
      });
      if (stillDoes) quotes.push(quoteOf(cite(macro, sentence), macro.meta));
    }
    await yieldToEventLoop();
  }
  return quotes;
}
