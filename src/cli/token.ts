import type { Command } from "commander";
import type { Db } from "../../db/database.js";
import type { Token } from "../../db/tokens.js";
import { readWrittenDate } from "../docs/written-date.js";
import { InputError } from "../engine/input-error.js";
import { DAY_MS } from "../engine/units.js";
import { audienceOption } from "./audience-option.js";

interface Options {
  workspace?: string;
  json?: boolean;
}

type Tokens = typeof import("../../db/tokens.js");

export function addTokenCommand(program: Command): void {
  const token = program.command("token").description("manage the bearer tokens for HTTP and MCP");
  const command = (name: string, description: string): Command =>
    token
      .command(name)
      .description(description)
      .option("--workspace <id>", "the Slack workspace, where the server has several");

  command("create", "make a token and print it, this once")
    .argument("[name]", "what it is for", "unnamed")
    .addOption(audienceOption())
    .option("--tickets", "allow it to read any ticket in the connected help desks")
    .option(
      "--expires <when>",
      "end it after so many days, like 90d, or at a date (default: never)",
      readExpiry,
    )
    .option("--json", "print JSON")
    .action(create);
  command("list", "list the tokens, without their secrets").option("--json", "print JSON").action(list);
  command("revoke", "end a token at once").argument("<id>", "as `token list` gives it").action(revoke);
}

async function withTokens<T>(
  options: Options,
  use: (tokens: Tokens, db: Db, workspace: string) => Promise<T>,
): Promise<T> {
  const [{ withBotData }, tokens] = await Promise.all([
    import("./bot-data.js"),
    import("../../db/tokens.js"),
  ]);
  return withBotData(async ({ db, workspace }) => use(tokens, db, await workspace(options.workspace)));
}

async function create(
  name: string,
  options: Options & { audience?: string[]; tickets?: boolean; expires?: Date },
): Promise<void> {
  if (!/^\P{Cc}{1,80}$/u.test(name.trim())) {
    throw new InputError("BAD_NAME", "Give the token a name of 1 to 80 characters, on one line.");
  }
  const { audience = [], tickets = false } = options;
  const grant = { name: name.trim(), audience, tickets, createdAt: new Date(), expiresAt: options.expires };
  const { secret, ...token } = await withTokens(options, ({ createToken }, db, workspace) =>
    createToken(db, { workspace, ...grant }),
  );
  if (options.json) return console.log(JSON.stringify({ ...token, token: secret }));
  // Only the secret goes to standard output, so that a script can capture it.
  console.error(`${described(token)}\nCopy the token now: it is not shown again.`);
  console.log(secret);
}

async function list(options: Options): Promise<void> {
  const tokens = await withTokens(options, ({ listTokens }, db, workspace) => listTokens(db, workspace));
  if (options.json) return console.log(JSON.stringify(tokens));
  console.log(
    tokens.map(described).join("\n") || "No tokens yet. Make one with `suresend token create NAME`.",
  );
}

async function revoke(id: string, options: Options): Promise<void> {
  if (!(await withTokens(options, ({ revokeToken }, db, workspace) => revokeToken(db, workspace, id)))) {
    throw new InputError("NO_SUCH_TOKEN", "No token has that id. `suresend token list` gives the ids.");
  }
  console.log(`Revoked ${id}.`);
}

function readExpiry(given: string): Date {
  const days = /^(\d{1,5}) ?d(?:ays?)?$/i.exec(given.trim())?.[1];
  const date = readWrittenDate(given);
  const time = days ? Date.now() + Number(days) * DAY_MS : "iso" in date ? Date.parse(date.iso) : 0;
  if (time > Date.now()) return new Date(time);
  throw new InputError(
    "BAD_TIME",
    `--expires (${given}) must be a number of days, like 90d, or a date to come, as YYYY-MM-DD.`,
  );
}

function described({ id, name, audience, tickets, person, createdAt, expiresAt }: Token): string {
  const sees = [
    "unrestricted docs",
    ...audience.map((group) => `${group} docs`),
    ...(tickets ? ["tickets"] : []),
  ];
  const rights = person ? "personal, for the browser extension" : `sees ${sees.join(", ")}`;
  const line = `${id}  ${createdAt.toISOString().slice(0, 10)}  ${name}  (${rights})`;
  if (!expiresAt) return line;
  return `${line}  ${expiresAt > new Date() ? "expires" : "expired"} ${expiresAt.toISOString().slice(0, 10)}`;
}
