import { fixCard } from "../../blocks/fixes/fix-card.js";
import { MOVED, outcomeMessage } from "../../blocks/fixes/fix-messages.js";
import { findFix, listFixesWithCards, noteOnFix } from "../../db/fixes.js";
import { withFix } from "../../src/workflows/check/propose-fix/statements.js";
import type { CardJob, FixRow, TellJob } from "../../src/workflows/fixes/dependencies.js";
import { isForEveryone, mayDecide, mayView, venueFor } from "../../src/workflows/fixes/reviewers.js";
import { matterOf, redraw, WAITING } from "../../src/workflows/fixes/steps.js";
import { viewOf } from "../../src/workflows/fixes/view.js";
import type { FixContext } from "./clicks.js";
import { post, postForReview, update } from "./posting.js";

/** A little longer than a call to Slack may take. */
const POSTING_SECONDS = 12;

/** Makes a fix's one card say what is so now, in a place where it may still be seen. */
export async function showCard(job: CardJob, side: FixContext): Promise<void> {
  const row = await findFix(side.db, job);
  if (!row) return;
  const { workspace, id, card, revision } = row;
  const message = fixCard(await viewOf(row, side));
  const stays = card && !job.anew && (await mayStay(row, side));
  const isShown = card && (await update(side, workspace, card, stays ? message : MOVED)) && stays;
  if (!isShown) {
    if (!WAITING.includes(row.state) && !(await canBeUndone(row, side)))
      return card ? noteOnFix(side.db, row, { card: null }) : undefined;
    if (!(await side.once(workspace, `fix-card:${id}:${revision}:${card?.ts}`, { seconds: POSTING_SECONDS })))
      throw new Error("The card is being posted elsewhere.");
    await noteOnFix(side.db, row, { card: (await postForReview(side, matterOf(row), message)) ?? null });
  }
  // Another replica may have drawn a newer card while this one was on its way.
  const latest = await findFix(side.db, row);
  if (latest && (latest.revision !== revision || latest.misled !== row.misled))
    await showCard({ workspace, id }, side);
}

/** Takes cards from those who may no longer see them, whatever became of their fixes. */
export async function moveRestrictedCards(workspace: string, side: FixContext): Promise<void> {
  const library = await side.docs.open(workspace);
  for (const row of await listFixesWithCards(side.db, workspace)) {
    if (!isForEveryone(row.shown, library) && !(await mayStay(row, side))) await redraw(row, side);
  }
}

/** Undo is only on the card, so such a fix must keep one. */
async function canBeUndone({ workspace, state, paste, change }: FixRow, side: FixContext): Promise<boolean> {
  if (state !== "applied" || paste || !change) return false;
  const original = await side.docs.version(workspace, change.path, change.hash);
  const present = (await side.docs.open(workspace)).get(change.path, "all");
  return !!original && present?.text === withFix(original.text, change);
}

async function mayStay(row: FixRow, side: FixContext): Promise<boolean> {
  if (!row.card?.person) {
    const venue = await venueFor(matterOf(row), side);
    return !!venue && "channel" in venue && venue.channel === row.card?.channel;
  }
  const person = await side.directory.person(row.workspace, row.card.person);
  return WAITING.includes(row.state)
    ? mayDecide(person, matterOf(row), side)
    : mayView(person, row.shown, side);
}

export async function tellAgent(job: TellJob, side: FixContext): Promise<void> {
  const row = await findFix(side.db, job);
  const agent = await side.directory.person(job.workspace, job.agent);
  const message = row && (await mayView(agent, row.shown, side)) && outcomeMessage(await viewOf(row, side));
  if (message) await post(side, job.workspace, agent.id, message);
}
