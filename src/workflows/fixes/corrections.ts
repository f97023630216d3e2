import { type CorrectionState, correctionState } from "../../../db/answers-given.js";
import type { Person } from "../ports.js";
import { acceptRequest, requestId } from "../replies/slack/request.js";
import { type FixDeps, refused } from "./dependencies.js";
import type { OldAnswer, OldReply } from "./old-answer.js";

/** Long enough for the correction's check to be stored, after which the list offers no second one. */
const ONCE_SECONDS = 600;

/** A reply has one correction for one change, whoever asks for it. Its check gets this id. */
function correctionId({ workspace, path, to }: OldAnswer, reply: OldReply): string {
  return requestId(workspace, reply.agent, `correction:${reply.id}:${path}:${to}`);
}

export function correctionOf(
  found: OldAnswer,
  reply: OldReply,
  { db }: FixDeps,
): Promise<CorrectionState | undefined> {
  return correctionState(db, found.workspace, reply.agent, correctionId(found, reply));
}

/**
 * Has a correction checked as the agent's own draft, which only they can approve and send.
 * `introduce` tells them why, before its card comes.
 */
export async function requestCorrection(
  found: OldAnswer,
  checkId: string,
  introduce: (agent: Person, reply: OldReply) => Promise<unknown>,
  deps: FixDeps,
): Promise<void> {
  const { workspace, path } = found;
  const reply = found.replies.find(({ id }) => id === checkId);
  if (!reply) throw refused("That reply is no longer on the list.");
  const agent = await deps.directory.person(workspace, reply.agent);
  if (!agent.active || agent.isOutsider)
    throw refused(`${agent.name} is no longer on the team, so someone else must write to that customer.`);
  const [library, { groups }] = await Promise.all([deps.docs.open(workspace), deps.docs.askerOf(agent)]);
  if (!library.get(path, groups))
    throw refused(`${agent.name} cannot see this doc, so someone else must write to that customer.`);
  if (await correctionOf(found, reply, deps)) return;

  const id = correctionId(found, reply);
  if (await deps.once(workspace, `correction:${id}`, { seconds: ONCE_SECONDS }))
    await introduce(agent, reply);
  const task = { kind: "followUp" as const, check: reply.id, otherwise: reply.newSentences };
  await acceptRequest({ id, workspace, user: agent.id, at: deps.now().getTime(), task, replyTo: {} }, deps);
}
