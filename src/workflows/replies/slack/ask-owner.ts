import { type CheckRow, findCheck } from "../../../../db/checks.js";
import {
  answerOwnerQuestion,
  findOwnerQuestion,
  insertOwnerQuestion,
} from "../../../../db/owner-questions.js";
import { storable } from "../../../../db/storable.js";
import type { Library } from "../../../docs/library.js";
import type { Evidence } from "../../../engine/result.js";
import { evidenceOf } from "../../../engine/result.js";
import { mostSevere } from "../../../engine/verdicts.js";
import type { Asker, Person } from "../../ports.js";
import { maskForHistory, recordOf } from "../stored-check.js";
import type { ReplyDeps } from "../types.js";
import { currentScreen } from "./current-screen.js";
import type { Messenger, SlackRequest } from "./request.js";
import { refuse, type Screen } from "./screen.js";

/** Puts an Ask first to the owner of a doc behind it, or else to an admin. A check asks once. */
export async function askOwner(
  asker: Asker,
  row: CheckRow,
  request: string,
  messenger: Messenger,
  deps: ReplyDeps,
): Promise<Screen | undefined> {
  const record = recordOf(row);
  const { workspace, id } = row;
  const claim = mostSevere(record?.result.claims ?? []);
  if (!record || claim?.verdict !== "ESCALATE") return refuse("notAllowed");

  const library = await deps.docStore.open(workspace);
  const atIssue = claim.others.filter(
    ({ outcome }) => outcome === "conflicts" || outcome === "dependsOnFact",
  );
  const evidence = atIssue.length > 0 ? atIssue : evidenceOf(claim);
  const chosen = await whomToAsk(workspace, evidence, library, deps);
  if (!chosen) return refuse("noOwner");

  const { person, quotes } = chosen;
  const { groups } = await deps.docStore.askerOf(person);
  const seesAll = evidenceOf(claim).every((one) => quotes.includes(one) || library.get(one.path, groups));
  const question = storable(claim.question);
  const asked = { workspace, checkId: id, request, owner: person.id, question, createdAt: deps.now() };
  await insertOwnerQuestion(deps.db, asked);
  if ((await findOwnerQuestion(deps.db, row))?.request === request) {
    await messenger.show(
      { workspace, user: person.id, replyTo: {} },
      {
        kind: "ownerQuestion",
        id,
        agent: (await deps.directory.person(workspace, asker.id)).name,
        question,
        why: seesAll ? claim.headline : undefined,
        sentence: record.result.reply.slice(claim.sentence.start, claim.sentence.end),
        customer: record.customer,
        facts: record.facts,
        quotes,
      },
    );
  }
  return currentScreen(asker, id, deps);
}

/** The first owner or admin who is still here, with the quotes that they may see. */
async function whomToAsk(
  workspace: string,
  evidence: Evidence[],
  library: Library,
  { docStore, directory }: ReplyDeps,
): Promise<{ person: Person; quotes: Evidence[] } | undefined> {
  const owners = await Promise.all(
    evidence.map(({ path }) => docStore.ownerOf(workspace, { owner: library.get(path, "all")?.meta.owner })),
  );
  const firstOf = async (people: (Person | undefined)[]) => {
    for (const person of people) {
      if (!person?.active || person.isOutsider) continue;
      const { groups } = await docStore.askerOf(person);
      const quotes = evidence.filter(
        ({ path }, at) => owners[at]?.id === person.id || library.get(path, groups),
      );
      if (quotes.length > 0) return { person, quotes };
    }
    return undefined;
  };
  return (await firstOf(owners)) ?? firstOf(await directory.admins(workspace));
}

/** Brings the answer to the agent whole, and keeps it masked. */
export async function answerAgent(
  { id: request, workspace }: SlackRequest,
  owner: Person,
  { check, answer }: { check: string; answer: string },
  messenger: Messenger,
  { db, directory }: ReplyDeps,
): Promise<Screen> {
  const key = { workspace, id: storable(check) };
  const row = await findCheck(db, key);
  if (!row || (await findOwnerQuestion(db, key))?.owner !== owner.id) return refuse("missing");
  const asked = await answerOwnerQuestion(db, key, {
    owner: owner.id,
    answer: maskForHistory(answer),
    request,
  });
  if (!asked) return refuse("answered");

  const exchange = { id: row.id, question: asked.question, answer };
  const agent = await directory.person(workspace, row.asker);
  await messenger.show(
    { workspace, user: agent.id, replyTo: {} },
    { kind: "ownerAnswer", ...exchange, name: owner.name },
  );
  return { kind: "ownerAnswered", ...exchange, name: agent.name };
}

/** The question that was put to this person about a check. */
export async function questionFor(
  owner: Person,
  check: string,
  { db }: ReplyDeps,
): Promise<string | undefined> {
  const asked = await findOwnerQuestion(db, { workspace: owner.workspace, id: storable(check) });
  return asked?.owner === owner.id ? asked.question : undefined;
}
