import { button, type Child, element } from "../dom.js";
import type { Correction, Link, ShownCheck, ShownQuote, SlackAction, Span } from "../protocol.js";

const FOLLOW_UPS: Record<SlackAction, string> = {
  askOwner: "Ask the owner",
  fix: "Fix the doc",
  add: "Add to the docs",
};

/** What is kept on each side of a change, in a long reply. */
const AROUND = 40;
/** Any more quotes are folded away, so that the correction stays in sight. */
const OPEN_QUOTES = 2;

export interface ResultOptions {
  /** The box's text, which the result's offsets point into. */
  text: string;
  /** The box cannot show the marks itself. */
  showDraft: boolean;
  /** Missing when the correction must be made by hand. */
  apply?(correction: Correction): void;
  copy(text: string): void;
  answer(fact: string, value: string): void;
  followUp(action: SlackAction): void;
}

/** A result, in the order of its card in Slack. */
export function resultView(shown: ShownCheck, options: ResultOptions): Child[] {
  const { headline, also, tally, ticket, marks, quotes, nearestPages, missingFact, correction } = shown;
  const { text, showDraft } = options;
  const draft = excerpt(text, marks, ({ start, end, kind }) => [
    element("mark", { className: kind }, text.slice(start, end)),
  ]);
  const buttons = [
    correction && correctionButton(correction, !missingFact, options),
    ...shown.followUps
      .filter((action) => action in FOLLOW_UPS)
      .map((action) => button(FOLLOW_UPS[action], () => options.followUp(action))),
  ];
  return [
    element("p", {}, headline),
    ...also.map((doubt) => small(`Also: ${doubt}`)),
    tally && small(`✓ ${tally}`),
    ticket?.customer && quoted([`The customer, in ${ticket.label}`], [ticket.customer]),
    showDraft && marks.length > 0 && quoted(["Your draft"], draft),
    ...quotes.slice(0, OPEN_QUOTES).map(quoteView),
    quotes.length > OPEN_QUOTES && foldedQuotes(quotes.slice(OPEN_QUOTES)),
    ...nearestPages.map((page) =>
      element("p", {}, "For the link, did you mean ", link(page), "?", small(page.url)),
    ),
    ...(missingFact ? factChoice(missingFact, options) : []),
    correction && correctionView(correction, text),
    buttons.some(Boolean) && element("div", { className: "row actions" }, ...buttons),
  ];
}

function quoteView(quote: ShownQuote): HTMLElement {
  return quoted(
    [`${quote.role} `, link(quote), `, ${quote.where}`],
    quote.runs.map((run) => (run.style?.bold ? element("b", {}, run.text) : run.text)),
  );
}

function foldedQuotes(quotes: ShownQuote[]): HTMLElement {
  const label = `${quotes.length} more ${quotes.length > 1 ? "quotes" : "quote"}`;
  const summary = element("summary", { className: "small" }, label);
  return element("details", { className: "quotes" }, summary, ...quotes.map(quoteView));
}

function factChoice(
  { name, options }: NonNullable<ShownCheck["missingFact"]>,
  { answer }: ResultOptions,
): Child[] {
  return [
    element("p", {}, element("b", {}, `Which ${name.replaceAll("_", " ")}?`), " Pick one to check again."),
    element("div", { className: "row" }, ...options.map((value) => button(value, () => answer(name, value)))),
  ];
}

function correctionView({ verdict, label, caveat, edits, text: whole }: Correction, text: string): Child {
  const changes = excerpt(text, edits, ({ start, end, text: added }) => [
    end > start && element("del", {}, text.slice(start, end)),
    end > start && added && " ",
    added && element("ins", {}, added),
  ]);
  const badge = element("b", { className: `verdict ${verdict}` }, label);
  return quoted(["Correction · ", badge, caveat && ` · ${caveat}`], edits.length > 0 ? changes : [whole]);
}

function correctionButton(correction: Correction, isPrimary: boolean, { apply, copy }: ResultOptions): Child {
  const look = isPrimary ? "primary" : "";
  return apply && correction.edits.length > 0
    ? button("Apply", () => apply(correction), look)
    : button("Copy the correction", () => copy(correction.text), look);
}

/** The spans as `draw` shows them, with only the words near them in between. */
function excerpt<T extends Span>(text: string, spans: T[], draw: (span: T) => Child[]): Child[] {
  const parts: Child[] = [];
  let from = 0;
  for (const span of spans) {
    if (span.start < from) continue;
    parts.push(shortened(text.slice(from, span.start), parts.length > 0, true), ...draw(span));
    from = span.end;
  }
  return [...parts, shortened(text.slice(from).trimEnd(), true, false)];
}

/** Only the lines that have a change are shown, each on its own. */
function shortened(text: string, keepStart: boolean, keepEnd: boolean): string {
  const lines = text.replace(/[^\S\n]+/g, " ").split("\n");
  const [first = "", last = ""] = [lines[0], lines.at(-1)];
  const isBetween = keepStart && keepEnd;
  if (isBetween && lines.length === 1 && first.length <= 2 * AROUND) return first;
  const start = first.length > AROUND ? `${first.slice(0, AROUND).replace(/\s*\S*$/, "")}\u00a0…` : first;
  const end = last.length > AROUND ? `… ${last.slice(-AROUND).replace(/^\S*\s*/, "")}` : last.trimStart();
  return isBetween ? `${start}\n${end}` : keepStart ? start : end;
}

function small(...children: Child[]): HTMLElement {
  return element("p", { className: "small" }, ...children);
}

function quoted(label: Child[], words: Child[]): HTMLElement {
  return element("div", {}, small(...label), element("blockquote", {}, ...words));
}

function link({ title, url }: Link): HTMLElement {
  const name = element("b", {}, title);
  return url && /^https?:\/\//.test(url)
    ? element("a", { href: url, target: "_blank", rel: "noreferrer" }, name)
    : name;
}
