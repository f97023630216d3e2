import type { Command } from "commander";
import { decodeText } from "../docs/encoding.js";
import { readWrittenDate } from "../docs/written-date.js";
import { InputError } from "../engine/input-error.js";
import type { Facts } from "../engine/reading.js";
import type { Result } from "../engine/result.js";
import { Env } from "../settings/env.js";
import { loadEnvironment } from "../settings/environment.js";
import { readModelSettings } from "../settings/models.js";
import { docsOpener } from "../wiring/open-docs.js";
import { readerSupply } from "../wiring/readers.js";
import { checkReply, MAX_DRAFT } from "../workflows/check/check.js";
import type { CheckInput } from "../workflows/check/types.js";
import { audienceOption } from "./audience-option.js";
import { runBatch } from "./batch/run.js";
import { docsOption, REPORT_DOCS } from "./docs-option.js";
import { printResult } from "./print-result.js";
import { readAtMost } from "./read-at-most.js";

interface Options {
  docs?: string;
  workspace?: string;
  customer?: string;
  fact?: Facts;
  audience?: string[];
  at?: Date;
  json?: boolean;
  batch?: string;
  csv?: boolean;
}

type Check = (input: CheckInput) => Promise<Result>;

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description("check a draft reply; exits 0 on Good to send, 1 on any other verdict, 2 on bad input")
    .argument("[reply...]", "the draft, or - to read it from standard input")
    .addOption(docsOption(" (default: the bot's own docs)"))
    .option("--workspace <id>", "whose docs, when the bot serves several Slack workspaces")
    .option("--customer <text>", "the customer's message")
    .option("--fact <name=value>", "something known about the case; repeat for more", addFact)
    .addOption(audienceOption())
    .option("--at <time>", "check as of this date or time (default: now)", readTime)
    .option("--json", "print the whole result as JSON")
    .option("--batch <file>", "check each reply in a JSON Lines or CSV file, or - for standard input")
    .option("--csv", "with --batch, print its own columns with the verdict, reason, quote and suggestion")
    .showHelpAfterError("See `suresend check --help`. Put -- before a reply that starts with a dash.")
    .action(async (words: string[], options: Options) => {
      if (options.batch !== undefined && words.length > 0) {
        throw new InputError("BAD_ARGUMENTS", "Give either a reply or --batch, not both.");
      }
      if (options.csv && (options.batch === undefined || options.json)) {
        throw new InputError("BAD_ARGUMENTS", "--csv goes with --batch FILE, and not with --json.");
      }
      const run = (check: Check): Promise<number> => checkAll(words, options, check);
      process.exitCode =
        options.docs === undefined ? await onBotDocs(options, run) : await run(await onDocsAt(options.docs));
    });
}

async function checkAll(words: string[], options: Options, check: Check): Promise<number> {
  const { customer, fact, audience = [], at = new Date(), batch, csv } = options;
  if (batch !== undefined) {
    return runBatch(
      batch,
      (line) =>
        check({
          draft: line.draft,
          customer: line.customer ?? customer,
          facts: { ...fact, ...line.facts },
          at: line.at ?? at,
          audience,
        }),
      { csv },
    );
  }
  const draft = words.join(" ") === "-" ? await draftOnStandardInput() : words.join(" ");
  const result = await check({ draft, customer, facts: fact, at, audience });
  console.log(options.json ? JSON.stringify(result, null, 2) : printResult(result));
  return result.verdict === "ALLOW" ? 0 : 1;
}

async function onDocsAt(place: string): Promise<Check> {
  const env = new Env(loadEnvironment());
  const models = readModelSettings(env);
  const library = await docsOpener(place, env, REPORT_DOCS)();
  const newReader = readerSupply(models);
  return async (input) => (await checkReply(input, { library, reader: newReader() })).result;
}

async function onBotDocs({ workspace }: Options, run: (check: Check) => Promise<number>): Promise<number> {
  const { withBotCheck } = await import("./bot-check.js");
  return withBotCheck(workspace, run);
}

async function draftOnStandardInput(): Promise<string> {
  // No encoding takes more than four bytes for a character, or for its byte order mark.
  const bytes = await readAtMost(process.stdin, 4 * (MAX_DRAFT + 1));
  if (bytes) return decodeText(bytes);
  throw new InputError(
    "TOO_LONG",
    `The draft is too long: the limit is ${MAX_DRAFT.toLocaleString("en")} characters. For many replies, use --batch.`,
  );
}

function addFact(given: string, facts: Facts = {}): Facts {
  const [, name = "", value = ""] = /^([^=]*)=(.*)$/s.exec(given) ?? [];
  if (name.trim() && value.trim()) return { ...facts, [name.trim()]: value.trim() };
  throw new InputError(
    "BAD_FACT",
    '--fact needs a name and a value, like --fact plan=Pro or --fact "order status=shipped".',
  );
}

function readTime(given: string): Date {
  const date = readWrittenDate(given);
  if ("problem" in date) throw new InputError("BAD_TIME", `--at (${given}) ${date.problem}`);
  return new Date(date.iso);
}
