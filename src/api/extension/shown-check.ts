import { factsText, quoteRuns, readerText, whereIn } from "../../../blocks/replies/card-blocks.js";
import { caveatOf, decidingQuotes, MODEL_HINT, otherDoubtsOf } from "../../../blocks/replies/check-card.js";
import { type KeyQuote, quotesToShow } from "../../../blocks/replies/key-quotes.js";
import { marksIn } from "../../../blocks/replies/marked-draft.js";
import { clip, webAddress } from "../../../blocks/text.js";
import type { CheckRow } from "../../../db/checks.js";
import type { Result, Suggestion } from "../../engine/result.js";
import { needsModel, tallyOf } from "../../engine/summary.js";
import { mostSevere, VERDICT_LABELS } from "../../engine/verdicts.js";
import type {
  Correction,
  Edit,
  Mark,
  ShownCheck,
  ShownQuote,
  SlackAction,
} from "../../extension/protocol.js";
import { unmaskAll } from "../../workflows/check/input.js";
import type { Checked } from "../../workflows/check/types.js";
import { isStop } from "../../workflows/replies/current-check.js";
import { followUpOf } from "../../workflows/replies/slack/current-screen.js";
import { editsBetween, placeIn } from "./offsets.js";

/** More than a card has, since the panel has no Why? to hold the rest. */
const MOST_QUOTES = 12;

/** The card's content for the extension's panel. `sent` is the reply box's text. */
export function shownCheck(
  { row, result, record, secrets }: Checked & { row: CheckRow },
  sent: string,
): ShownCheck {
  const { id, ticket } = row;
  const { customer, facts } = unmaskAll({ customer: record.customer, facts: record.facts }, secrets);
  const { verdict, reader, claims, suggestion, reply } = result;
  const place = placeIn(sent, reply);
  const edits = suggestion && place ? editsBetween(reply, suggestion.text).map(place) : [];
  const missing = verdict === "ESCALATE" ? mostSevere(claims)?.missingFact : undefined;
  const closest = verdict === "ALLOW" ? [] : result.closest;
  return {
    id,
    verdict,
    label: `${reader.limited ? "Limited check · " : ""}${VERDICT_LABELS[verdict]}`,
    headline: result.headline,
    also: otherDoubtsOf(result),
    tally: tallyOf(result),
    ticket: ticket
      ? { label: `${ticket.label} ticket ${ticket.id}`, customer: clip(customer, 300) }
      : undefined,
    marks: place ? marksOf(result).map(place) : [],
    quotes: quotesToShow(decidingQuotes(result), closest, MOST_QUOTES).map(shownQuote),
    nearestPages: claims.flatMap(({ nearestPage: page }) =>
      page ? { title: page.title, url: webAddress(page.url) } : [],
    ),
    missingFact: missing?.options.length ? missing : undefined,
    correction: suggestion ? correctionOf(suggestion, edits) : undefined,
    followUps: followUpsOf(row),
    smallPrint: [
      ...result.notices,
      needsModel(result) ? MODEL_HINT.replaceAll("`", "") : "",
      [readerText(reader), clip(factsText(facts), 200)].filter(Boolean).join(" · "),
    ].filter(Boolean),
  };
}

function marksOf(result: Result): Mark[] {
  return marksIn(result).map(({ start, end, style }) => ({
    start,
    end,
    kind: style?.code && isStop(result) ? "stop" : "doubt",
  }));
}

function shownQuote({ quote, role }: KeyQuote): ShownQuote {
  return {
    role: role ? `${role}:` : "From",
    title: quote.title,
    url: webAddress(quote.url),
    where: whereIn(quote),
    runs: quoteRuns(quote),
  };
}

function correctionOf(suggestion: Suggestion, edits: Edit[]): Correction {
  const { verdict, text } = suggestion;
  return { verdict, label: VERDICT_LABELS[verdict], text, caveat: caveatOf(suggestion), edits };
}

function followUpsOf(row: CheckRow): SlackAction[] {
  const { canAsk, canFix, canAdd } = followUpOf(row);
  const offered: (SlackAction | false)[] = [canAsk && "askOwner", canFix && "fix", canAdd && "add"];
  return offered.filter((action) => action !== false);
}
