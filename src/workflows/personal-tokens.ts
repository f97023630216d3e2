import type { Db } from "../../db/database.js";
import { createToken, findToken, listTokens, revokeToken, type Token } from "../../db/tokens.js";
import { InputError } from "../engine/input-error.js";
import { DAY_MS } from "../engine/units.js";
import type { Directory, Person } from "./ports.js";

export const PERSONAL_TOKEN_DAYS = 90;
const MOST_TOKENS = 10;
const GET_ANOTHER = "In Slack, open SureSend's Home tab and press Connect your browser for a new one.";

export interface PersonalTokenDeps {
  db: Db;
  directory: Directory;
  now(): Date;
}

export function personalTokensOf({ workspace, id }: Person, { db }: PersonalTokenDeps): Promise<Token[]> {
  return listTokens(db, workspace, id);
}

export async function createPersonalToken(
  person: Person,
  deps: PersonalTokenDeps,
): Promise<Token & { secret: string }> {
  if ((await personalTokensOf(person, deps)).length >= MOST_TOKENS) {
    throw new InputError("TOO_MANY_TOKENS", `You have ${MOST_TOKENS} tokens. Revoke one, then make another.`);
  }
  const createdAt = deps.now();
  return createToken(deps.db, {
    workspace: person.workspace,
    person: person.id,
    name: person.name,
    audience: [],
    tickets: false,
    createdAt,
    expiresAt: new Date(createdAt.getTime() + PERSONAL_TOKEN_DAYS * DAY_MS),
  });
}

/** Does nothing to someone else's token. */
export async function revokePersonalToken(
  person: Person,
  id: string,
  deps: PersonalTokenDeps,
): Promise<void> {
  const own = await personalTokensOf(person, deps);
  if (own.some((token) => token.id === id)) await revokeToken(deps.db, person.workspace, id);
}

/** Who holds this token, as Slack knows them now. Rejects unless both are in good standing. */
export async function holderOf(
  secret: string | undefined,
  { db, directory, now }: PersonalTokenDeps,
): Promise<{ person: Person; token: Token }> {
  const token = secret ? await findToken(db, secret) : undefined;
  if (!token?.person)
    throw unauthorized(`This token was revoked, or is not a personal token. ${GET_ANOTHER}`);
  if (token.expiresAt && token.expiresAt <= now())
    throw unauthorized(`Your token has expired. ${GET_ANOTHER}`);
  const person = await directory.person(token.workspace, token.person);
  if (!person.active || person.isOutsider) {
    throw unauthorized("This token's Slack account is no longer a full member of the workspace.");
  }
  return { person, token };
}

function unauthorized(message: string): InputError {
  return new InputError("UNAUTHORIZED", message);
}
