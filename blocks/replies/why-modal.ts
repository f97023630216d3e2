import type { ClaimResult, Finding, Quote } from "../../src/engine/result.js";
import { isWorse } from "../../src/engine/verdicts.js";
import type { OpenedCheck } from "../../src/workflows/replies/types.js";
import {
  actions,
  type Block,
  button,
  clip,
  context,
  divider,
  MAX_INPUT,
  type Modal,
  modal,
  section,
  sizeOf,
  when,
} from "../text.js";
import { VERDICT_ICONS, verdictBadge } from "../verdict.js";
import {
  editButton,
  factsLine,
  labelled,
  quoteRuns,
  readerLine,
  sentence,
  smallPrint,
  sourceOf,
  words,
} from "./card-blocks.js";
import { ACTION } from "./ids.js";
import { markedDraft } from "./marked-draft.js";
import { placeWords } from "./place.js";

const PAGE = { blocks: 90, size: 30_000 };
const STATES = {
  unchanged: "Passage unchanged",
  changed: "⚠️ *Passage changed* since this check",
  outdated: "⚠️ *Doc flagged as outdated*",
  gone: "⚠️ *Passage gone* since this check",
};

export interface WhyOptions {
  page: number;
  /** Opened from a list, with no card beside it. */
  isFromHistory: boolean;
}

/** Every claim's evidence, the docs that lost and why, and the rules that mattered. */
export function whyModal(check: OpenedCheck, { page, isFromHistory }: WhyOptions): Modal {
  const cite = (quote: Quote, label: string, why?: string): Block[] => {
    const state = check.passageState(quote);
    const age = state !== "unchanged" || isFromHistory ? `  ·  ${STATES[state]}` : "";
    return labelled(
      `${label} ${sourceOf(quote)}${age}${why ? `\n${words(why, 300)}` : ""}`,
      quoteRuns(quote, 600),
    );
  };
  const { result, answer } = check;
  const findings = result ? [...flaggedFirst(result.claims), ...result.unanswered] : (answer?.findings ?? []);
  const cautions = result?.cautions ?? [];
  const closest = (result ?? answer)?.closest ?? [];
  const pages = paginate([
    summary(check, isFromHistory, findings),
    ...findings.flatMap((finding) => findingBlocks(finding, cite)),
    ...cautions.map(({ message, quote }, index) => [
      ...(index === 0 ? [divider] : []),
      sentence(`${VERDICT_ICONS.CAUTION} ${message}`),
      ...(quote ? cite(quote, "Left out:") : []),
    ]),
    ...closest.map((quote, index) => [...(index === 0 ? [divider] : []), ...cite(quote, "Worth a look:")]),
  ]);
  const at = Math.min(page, pages.length - 1);
  const turn = (label: string, way: string, to: number) =>
    to in pages &&
    button(label, `${ACTION.page}.${way}`, `${check.id}:${to}${isFromHistory ? ":history" : ""}`);
  return modal(isFromHistory ? "Past check" : "Why?", [
    ...(pages[at] ?? []),
    ...actions(turn("Back", "back", at - 1), turn("More", "next", at + 1)),
  ]);
}

function flaggedFirst(claims: ClaimResult[]): ClaimResult[] {
  return claims.toSorted(
    (a, b) => Number(isWorse(b.verdict, a.verdict)) - Number(isWorse(a.verdict, b.verdict)),
  );
}

function summary(check: OpenedCheck, isFromHistory: boolean, below: Finding[]): Block[] {
  const { id, verdict, result, record, kind, mine, overrideReason } = check;
  const outcome = result ?? check.answer;
  const isUnchecked = verdict === "UNAVAILABLE";
  const missing = isUnchecked ? "It was not checked." : "The evidence for this check is no longer available.";
  const label = kind === "question" ? "Question" : mine ? "Your draft" : "Draft";
  return [
    section(verdictBadge(verdict), isFromHistory && mine && kind === "reply" ? editButton(id) : undefined),
    ...(below.some(({ headline }) => headline === outcome?.headline)
      ? []
      : [sentence(outcome?.headline ?? missing)]),
    ...(record?.customer ? labelled("The customer wrote", clip(record.customer, 600)) : []),
    ...labelled(label, result ? markedDraft(result, MAX_INPUT) : clip(check.text, MAX_INPUT)),
    ...(isFromHistory && result?.suggestion
      ? labelled("Suggested reply", clip(result.suggestion.text, 4000))
      : []),
    ...(overrideReason ? labelled("Approved anyway, because", clip(overrideReason, 600)) : []),
    ...smallPrint(
      isFromHistory && `Checked ${when(check.at)}`,
      isFromHistory && placeWords(check),
      outcome && readerLine(outcome.reader),
      record && factsLine(record.facts, 600),
    ),
  ];
}

function findingBlocks(
  finding: Finding | ClaimResult,
  cite: (quote: Quote, label: string, why?: string) => Block[],
): Block[][] {
  const { verdict, question, headline, governing, others, trace } = finding;
  const subject = "text" in finding ? `“${words(finding.text, 200)}”` : words(question, 200);
  const isSaid = (note: string): boolean =>
    note === headline || others.some(({ why }) => why && note.endsWith(why));
  const notes = new Set(trace.map(({ note }) => note).filter((note) => !isSaid(note)));
  const steps = [...notes].map((note) => `• ${words(note, 250)}`);
  return [
    [
      divider,
      section(`${VERDICT_ICONS[verdict]} *${subject}*`),
      sentence(headline),
      ...(governing ? cite(governing, "Decided by") : []),
      ...("closest" in finding && finding.closest ? cite(finding.closest, "Closest passage:") : []),
    ],
    ...others.map((other) =>
      cite(other, other.outcome === "agrees" ? "Also:" : governing ? "Set aside:" : "Found:", other.why),
    ),
    steps.length > 0 ? [context(`*How it was decided*\n${steps.join("\n")}`)] : [],
  ];
}

/** Keeps each group on one page. */
function paginate(groups: Block[][]): Block[][] {
  const pages: Block[][] = [];
  for (const group of groups) {
    const last = pages.at(-1);
    if (last && last.length + group.length <= PAGE.blocks && sizeOf([...last, ...group]) <= PAGE.size)
      last.push(...group);
    else pages.push([...group]);
  }
  return pages;
}
