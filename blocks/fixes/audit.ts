import type { AuditNews, AuditPlan, AuditReport } from "../../src/workflows/audit/in-slack.js";
import { counted } from "../home/words.js";
import { labelled, quoteRuns, smallPrint, words } from "../replies/card-blocks.js";
import { actions, button, divider, link, type Message, type Modal, modal, notice, section } from "../text.js";
import { ACTION, FORM } from "./ids.js";

/** With links and quotes at their longest, this many still fit one message. */
const PER_PAGE = 3;
const LONGEST_URL = 300;
const BAR = 10;

export function auditForm(plan: AuditPlan): Modal {
  const reader =
    plan.calls > 0
      ? `It will make up to *${counted(plan.calls, "model call")}*, which count against today's budget.`
      : "It makes no model call.";
  const text = `The audit compares the ${counted(plan.docs, "doc")} in force that you can see. ${reader}\n\nIts progress and findings come to your messages from SureSend. It changes nothing.`;
  return modal("Audit the docs", [section(text)], { callbackId: FORM.audit, submit: "Start" });
}

export function auditMessage(news: AuditNews, hasModel: boolean, page = 0): Message {
  if ("contradictions" in news) return report(news, hasModel, page);
  if ("hasFailed" in news)
    return notice(
      "⚠️ *The audit did not finish.* Something went wrong on SureSend's side. Start it again later.",
    );
  const share = news.done / news.total;
  const bar = "▰".repeat(Math.floor(share * BAR)).padEnd(BAR, "▱");
  const progress =
    news.calls > 0 ? `${news.done} of ${counted(news.calls, "model call")}` : `${Math.floor(share * 100)}%`;
  return notice(`🔎 *Auditing ${counted(news.docs, "doc")}…*\n${bar}  ${progress}`);
}

function report(
  { id, docs, contradictions, limited }: AuditReport,
  hasModel: boolean,
  page: number,
): Message {
  const count = contradictions.length;
  const text = `The audit found ${count > 0 ? counted(count, "contradiction") : "no contradiction"} in ${counted(docs, "doc")}`;
  const first = page * PER_PAGE;
  const entries = contradictions.slice(first, first + PER_PAGE).flatMap(({ sides }, index) => [
    divider,
    section(
      `#${first + index + 1}  ${sides.map(({ answer }) => `*${words(answer, 60)}*`).join(" or ")}?`,
      button("Fix the doc", `${ACTION.auditFix}.${first + index}`, id),
    ),
    ...sides.flatMap((side) => {
      const url = (side.url?.length ?? 0) <= LONGEST_URL ? side.url : null;
      return labelled(`*${link(side.title, url, 100)}*, line ${side.line}`, quoteRuns(side));
    }),
  ]);
  const turn = (label: string, to: number) =>
    to >= 0 && to * PER_PAGE < count && button(label, `${ACTION.auditPage}.${to}`, id);
  const blocks = [
    section(`${count > 0 || limited > 0 ? "⚠️" : "✅"} *${text}*`),
    ...smallPrint(
      limited > 0 &&
        `Incomplete: the model could not read ${counted(limited, "part")}, so the built-in reader did`,
      !hasModel && "The built-in reader finds only those that are worded alike",
    ),
    ...entries,
    ...actions(turn("Previous", page - 1), turn("Next", page + 1)),
  ];
  return { text, blocks };
}
