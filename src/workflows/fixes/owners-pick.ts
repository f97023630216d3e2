import { type CheckKey, findCheck } from "../../../db/checks.js";
import { findOwnerQuestion } from "../../../db/owner-questions.js";
import type { QuotedStatement } from "../../../db/schema/fixes.js";
import { compare } from "../../engine/compare.js";
import { InputError } from "../../engine/input-error.js";
import type { DocStoreDeps } from "../doc-store/dependencies.js";
import { issueIn } from "../replies/owner-answer.js";
import { recordOf } from "../replies/stored-check.js";
import { chooseSide } from "./choose.js";
import { type FixDeps, refused } from "./dependencies.js";
import { submit } from "./request.js";

/** Opens the conflict that an owner was asked about, and chooses the side that they picked, or tells them why not. */
export async function followOwnersPick(
  key: CheckKey,
  deps: FixDeps & { docStore: Pick<DocStoreDeps, "tell"> },
): Promise<void> {
  const [row, asked] = await Promise.all([findCheck(deps.db, key), findOwnerQuestion(deps.db, key)]);
  const record = row && recordOf(row);
  const sides = (record && issueIn(record)?.statements) ?? [];
  const picked = asked?.ruling?.answer;
  if (!row || !asked || !picked) return;
  const isPicked = ({ value }: QuotedStatement): boolean => compare(picked, value) === "same";
  const owner = await deps.directory.person(key.workspace, asked.owner);
  const agent = await deps.directory.person(key.workspace, row.asker);
  try {
    if (!sides.some(isPicked)) throw refused("None of them gives your answer. Edit the docs themselves.");
    const { fix } = await submit({ change: null, sides }, agent, deps);
    if (fix.state === "choosing") await chooseSide(owner, fix, fix.sides.findIndex(isPicked), deps);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    await deps.docStore.tell(key.workspace, owner.id, [
      `${agent.name} has your answer, but the docs still disagree.`,
      error.message,
    ]);
  }
}
