import type { AuditNews, AuditPlan, AuditReport, ListedFinding } from "../../src/workflows/audit/in-slack.js";
import { counted } from "../home/words.js";
import { labelled, quoteRuns, smallPrint, words } from "../replies/card-blocks.js";
import {
  actions,
  type Block,
  button,
  divider,
  link,
  type Message,
  type Modal,
  modal,
  notice,
  section,
} from "../text.js";
import { ACTION, FORM } from "./ids.js";

/** With links and quotes at their longest, this many still fit one message. */
const PER_PAGE = 3;
const LONGEST_URL = 300;
const BAR = 10;

/** A page of the open or the dismissed findings, by its number or by a finding that is or was on it. */
export type ReportView = { ofDismissed: boolean } & ({ page: number } | { near: number });

export function auditForm(plan: AuditPlan): Modal {
  const reader =
    plan.calls > 0
      ? `It will make up to *${counted(plan.calls, "model call")}* on today's budget.`
      : "It makes no model call.";
  const text = `The audit compares the ${counted(plan.docs, "doc")} in force that you can see. ${reader}\n\nIts progress and findings come to your messages from SureSend. It changes nothing.`;
  return modal("Audit the docs", [section(text)], { callbackId: FORM.audit, submit: "Start" });
}

export function auditMessage(
  news: AuditNews,
  hasModel: boolean,
  view: ReportView = { ofDismissed: false, page: 0 },
): Message {
  if ("contradictions" in news) return report(news, hasModel, view);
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
  view: ReportView,
): Message {
  const open = contradictions.filter(({ isDismissed }) => !isDismissed);
  const dismissed = contradictions.filter(({ isDismissed }) => isDismissed);
  const listed = view.ofDismissed ? dismissed : open;
  const wanted =
    "page" in view ? view.page * PER_PAGE : listed.filter(({ index }) => index < view.near).length;
  const page = Math.max(0, Math.floor(Math.min(wanted, listed.length - 1) / PER_PAGE));
  const count = open.length;
  const text = `The audit found ${count > 0 ? counted(count, "contradiction") : "no contradiction"} in ${counted(docs, "doc")}`;
  const turning = view.ofDismissed ? ACTION.auditDismissed : ACTION.auditPage;
  const turn = (label: string, to: number) =>
    to >= 0 && to * PER_PAGE < listed.length && button(label, `${turning}.${to}`, id);
  const otherList = view.ofDismissed
    ? button("Back to the findings", `${ACTION.auditPage}.0`, id)
    : dismissed.length > 0 && button(`Show ${dismissed.length} dismissed`, `${ACTION.auditDismissed}.0`, id);
  const blocks = [
    section(
      view.ofDismissed
        ? "*Dismissed findings.* No audit reports these again, unless one of the two sentences changes."
        : `${count > 0 || limited > 0 ? "⚠️" : "✅"} *${text}*`,
    ),
    ...smallPrint(
      limited > 0 &&
        `Incomplete: the model could not read ${counted(limited, "part")}, so the built-in reader did`,
      !hasModel && "The built-in reader finds only those that are worded alike",
    ),
    ...listed.slice(page * PER_PAGE, (page + 1) * PER_PAGE).flatMap((finding) => entry(finding, id)),
    ...actions(turn("Previous", page - 1), turn("Next", page + 1), otherList),
  ];
  return { text, blocks };
}

function entry({ sides, index, isDismissed }: ListedFinding, id: string): Block[] {
  return [
    divider,
    section(`#${index + 1}  ${sides.map(({ answer }) => `*${words(answer, 60)}*`).join(" or ")}?`),
    ...sides.flatMap((side) => {
      const url = (side.url?.length ?? 0) <= LONGEST_URL ? side.url : null;
      return labelled(`*${link(side.title, url, 100)}*, line ${side.line}`, quoteRuns(side));
    }),
    ...(isDismissed
      ? actions(button("Restore", `${ACTION.auditRestore}.${index}`, id))
      : actions(
          button("Fix the doc", `${ACTION.auditFix}.${index}`, id),
          button("Dismiss", `${ACTION.auditDismiss}.${index}`, id),
        )),
  ];
}
