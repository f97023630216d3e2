import { type CheckRow, findCheck } from "../../../db/checks.js";
import { answerOwnerQuestion, findOwnerQuestion, insertOwnerQuestion } from "../../../db/owner-questions.js";
import type { Library } from "../../docs/library.js";
import type { Evidence } from "../../engine/result.js";
import { mostSevere } from "../../engine/verdicts.js";
import type { DeskParts } from "../desk-types.js";
import type { Asker, Person } from "../ports.js";
import { evidenceOf } from "./cited.js";
import type { Errand, Messenger } from "./errand.js";
import { currentScreen } from "./own-check.js";
import { refuse, type Screen } from "./screen.js";
import { maskForHistory, recordOf, storable } from "./stored.js";

/** Puts an Ask first to the owner of a doc behind it, or else to an admin. A check asks once. */
export async function askOwner(
  asker: Asker,
  row: CheckRow,
  errand: string,
  messenger: Messenger,
  parts: DeskParts,
): Promise<Screen | undefined> {
  const record = recordOf(row);
  const { workspace, id } = row;
  const claim = mostSevere(record?.result.claims ?? []);
  if (!record || claim?.verdict !== "ESCALATE") return refuse("notAllowed");

  const library = await parts.shelf.open(workspace);
  const atIssue = claim.others.filter(
    ({ outcome }) => outcome === "conflicts" || outcome === "dependsOnFact",
  );
  const evidence = atIssue.length > 0 ? atIssue : evidenceOf(claim);
  const chosen = await whomToAsk(workspace, evidence, library, parts);
  if (!chosen) return refuse("noOwner");

  const { person, quotes } = chosen;
  const { groups } = await parts.shelf.askerOf(person);
  const seesAll = evidenceOf(claim).every((one) => quotes.includes(one) || library.get(one.path, groups));
  const question = storable(claim.question);
  const asked = { workspace, checkId: id, errand, owner: person.id, question, createdAt: parts.now() };
  await insertOwnerQuestion(parts.db, asked);
  if ((await findOwnerQuestion(parts.db, row))?.errand === errand) {
    await messenger.show(
      { workspace, user: person.id, replyTo: {} },
      {
        kind: "ownerQuestion",
        id,
        agent: (await parts.directory.person(workspace, asker.id)).name,
        question,
        why: seesAll ? claim.headline : undefined,
        sentence: record.result.reply.slice(claim.sentence.start, claim.sentence.end),
        customer: record.customer,
        facts: record.facts,
        quotes,
      },
    );
  }
  return currentScreen(asker, id, parts);
}

/** The first owner or admin who is still here, with the quotes that they may see. */
async function whomToAsk(
  workspace: string,
  evidence: Evidence[],
  library: Library,
  { shelf, directory }: DeskParts,
): Promise<{ person: Person; quotes: Evidence[] } | undefined> {
  const owners = await Promise.all(
    evidence.map(({ path }) => shelf.ownerOf(workspace, { owner: library.get(path, "all")?.meta.owner })),
  );
  const firstOf = async (people: (Person | undefined)[]) => {
    for (const person of people) {
      if (!person?.active || person.isOutsider) continue;
      const { groups } = await shelf.askerOf(person);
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
  { id: errand, workspace }: Errand,
  owner: Person,
  { check, answer }: { check: string; answer: string },
  messenger: Messenger,
  { db, directory }: DeskParts,
): Promise<Screen> {
  const key = { workspace, id: storable(check) };
  const row = await findCheck(db, key);
  if (!row || (await findOwnerQuestion(db, key))?.owner !== owner.id) return refuse("missing");
  const asked = await answerOwnerQuestion(db, key, {
    owner: owner.id,
    answer: maskForHistory(answer),
    errand,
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
  { db }: DeskParts,
): Promise<string | undefined> {
  const asked = await findOwnerQuestion(db, { workspace: owner.workspace, id: storable(check) });
  return asked?.owner === owner.id ? asked.question : undefined;
}
