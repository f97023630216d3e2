import type { Facts } from "../../src/engine/reading.js";
import { slackToText } from "../../src/language/slack-text.js";

/** Slack turns typed quotes into curly ones. */
const QUOTED = `["“”„«]([^"“”„»\\n]*)["“”»]|['‘’]([^\\n]*?)['‘’](?=\\s|$)`;
const FACT = new RegExp(
  `^(?:(\\p{L}[\\p{L}\\p{N}_.-]*)|["“]([^"“”\\n=]+)["”])=(?:${QUOTED}|([^\\s"“”„«]\\S*))(?:\\s+|$)`,
  "u",
);
const LINK = /^(?:<(https?:\/\/[^\s|>]+)(?:\|[^>]*)?>|(https?:\/\/\S+))\s*/i;

export interface TypedCommand {
  /** As Slack sent it. */
  text: string;
  facts: Facts;
  ticket?: string;
  isQuestion: boolean;
}

/** Takes facts, a ticket link and a question mark from the front, in any order. The rest is the draft. */
export function parseCommand(typed: string, isTicket: (link: string) => boolean): TypedCommand {
  const command: TypedCommand = { text: typed.trim(), facts: {}, isQuestion: false };
  for (;;) {
    const { facts, rest } = leadingFacts(command.text);
    command.facts = { ...command.facts, ...facts };
    command.text = rest;
    const [written, wrapped, bare] = LINK.exec(rest) ?? [];
    const link = (wrapped ?? bare)?.replaceAll("&amp;", "&");
    if (written && link && !command.ticket && isTicket(link)) {
      command.ticket = link;
      command.text = rest.slice(written.length);
    } else if (rest.startsWith("?") && !command.isQuestion) {
      command.isQuestion = true;
      command.text = rest.slice(1).trimStart();
    } else return command;
  }
}

/** Reads the form's facts: `name: value` or `name=value`, one to a line. Gives the first line that is neither. */
export function parseFacts(typed: string): { facts: Facts } | { badLine: string } {
  const pairs: [string, string][] = [];
  for (const line of typed
    .split("\n")
    .map((text) => text.trim())
    .filter(Boolean)) {
    const { facts, rest } = leadingFacts(line.replace(/[,;](?=\s+\S+=)/g, ""));
    const [, name, value] = /^([^:=]+)[:=](.+)$/.exec(line) ?? [];
    if (rest === "") pairs.push(...Object.entries(facts));
    else if (name && value) pairs.push([name.trim(), value.trim()]);
    else return { badLine: line };
  }
  return { facts: Object.fromEntries(pairs) };
}

function leadingFacts(text: string): { facts: Facts; rest: string } {
  const pairs: [string, string][] = [];
  let rest = text;
  for (let found = FACT.exec(rest); found; found = FACT.exec(rest)) {
    const [written, name, quotedName, double, single, bare] = found;
    const value = double ?? single ?? bare?.replace(/(?<=.)[,;]$/, "") ?? "";
    pairs.push([(name ?? quotedName ?? "").trim(), slackToText(value)]);
    rest = rest.slice(written.length);
  }
  return { facts: Object.fromEntries(pairs), rest };
}
