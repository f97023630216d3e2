import type { Digest } from "../src/workflows/digest/digest.js";
import type { Remedy } from "../src/workflows/digest/remedies.js";
import { RECENT_DAYS } from "../src/workflows/fixes/dependencies.js";
import { ACTION as ADDITION } from "./additions/ids.js";
import { ACTION } from "./fixes/ids.js";
import { totals, trendChart, weekWords } from "./home/figures.js";
import {
  type Block,
  button,
  context,
  divider,
  escapeText,
  header,
  type Message,
  notice,
  oneLine,
  section,
} from "./text.js";

export const DIGEST_WITHDRAWN = notice(
  "This digest was removed, since not everyone here may see it any more.",
);

const WAYS: Record<Remedy["kind"], { verb: string; label: string; action: string }> = {
  fix: { verb: "Fix", label: "Review the fix", action: ACTION.open },
  unasked: { verb: "Fix", label: "Fix the doc", action: ACTION.propose },
  addition: { verb: "Add to", label: "Review the addition", action: ADDITION.open },
};

export function digestMessage({ week, trend, remedies }: Digest): Message {
  const text = `The week of ${weekWords(week.week)} in SureSend`;
  const fixes = [
    divider,
    section("*The fixes that would prevent the most flags*"),
    ...remedies.map(remedyRow),
  ];
  return {
    text,
    blocks: [
      header(text),
      totals(week),
      ...(trend.length > 1 ? trendChart(trend) : []),
      ...(remedies.length > 0 ? fixes : []),
      context("Checks that used a restricted doc are left out. Your own figures are in SureSend's Home."),
    ],
  };
}

function remedyRow({ kind, id, title, words, replies }: Remedy, index: number): Block {
  const { verb, label, action } = WAYS[kind];
  const flags = `${replies.toLocaleString("en")} ${replies === 1 ? "flag" : "flags"} in ${RECENT_DAYS} days`;
  const lead = `*${index + 1}. ${verb} ${escapeText(oneLine(title), 150)}*  ·  ${flags}`;
  return section(`${lead}\n> ${escapeText(oneLine(words), 300)}`, button(label, action, id));
}
