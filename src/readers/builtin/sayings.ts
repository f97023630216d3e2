import type { DocSentence, Passage } from "../../docs/doc.js";
import type { Span } from "../../engine/reading.js";
import { splitClauses } from "../../language/clauses.js";
import type { Speech } from "../../language/speech.js";
import { type FoundValue, findValues } from "../../language/values.js";
import { valueUnder } from "./case.js";
import { type Label, listedLabel, statedLabel } from "./labels.js";
import { type Role, roleOf, unitConcepts, type Weights, weigh, within, wordsAround } from "./subject.js";

/** One thing that a doc says: a value in its clause or cell, or a clause without one. */
export interface Saying {
  passage: Passage;
  sentence: DocSentence;
  /** Its clause, with the values blanked. */
  words: string;
  /** Offsets are in the sentence's `text`. */
  value?: FoundValue;
  role: Role;
  /** The concepts of its own words. */
  own: string[];
  /** Its own, and those of what stands over it when it is a mere row or item. */
  gist: string[];
  /** With those of its sentence, lead-in, headings and neighbours. */
  weights: Weights;
  labels: Label[];
}

/** A clause or cell, and the words elsewhere in its sentence that it belongs to. */
interface Place extends Span {
  heading: string;
  labels: Label[];
}

const WEIGHT = { lead: 0.8, heading: 0.8, sentence: 0.65, outerHeading: 0.6, neighbour: 0.4 };
const PREFIX = /^([^:|]{1,60}?)(?: ?:| [-–—]) /;

export function sayingsIn(passage: Passage, speech: Speech): Saying[] {
  const { doc, headings, lead, sentences } = passage;
  const leadText = lead.map(({ text }) => text).join(" ");
  if (speech.has("example", `${headings.at(-1) ?? ""} ${lead.at(-1)?.text ?? ""}`)) return [];
  const around: Parameters<typeof weigh> = [
    [speech.concepts(leadText), WEIGHT.lead],
    [speech.concepts(headings.at(-1) ?? ""), WEIGHT.heading],
    [speech.concepts([doc.meta.title, ...headings].join(". ")), WEIGHT.outerHeading],
  ];
  const prose = speech.concepts(
    sentences
      .filter(({ text }) => !isRow(text) && !PREFIX.test(text))
      .map(({ text }) => text)
      .join(" "),
  );
  const inherited = lead.flatMap(
    ({ text }, depth) => leadLabel(text, familyAt(passage, depth), speech) ?? [],
  );
  return sentences.flatMap((sentence) => {
    const { text } = sentence;
    if (
      text.endsWith("?") ||
      speech.opens("staffOrder", text) ||
      speech.opens("example", text.replace(/^\S+ (?=exe?a?mple)/i, ""))
    )
      return [];
    const values = isRow(text) ? rowValues(text, speech) : findValues(text, speech.language);
    const places = (isRow(text) ? cellsOf : clausesOf)(text, values, passage, speech);
    const whole = isRow(text) ? valuelessCells(text, values) : wordsAround(text, values);
    return places.flatMap((place) => {
      const words = wordsAround(text, values, place);
      const found = values.filter(({ core }) => within(core, place));
      const before = isRow(text) ? undefined : places[places.indexOf(place) - 1];
      const isItem = isRow(text) || words.trim().split(/\s+/).length <= 2;
      const leansOn =
        before && !speech.has("verb", words)
          ? wordsAround(text, values, before)
          : isItem
            ? (headings.at(-1) ?? doc.meta.title)
            : "";
      // A band that names a row says nothing by itself.
      if (
        isRow(text) &&
        place === places[0] &&
        found[0]?.answer.kind === "quantity" &&
        found[0].answer.bound !== "exact" &&
        !text.slice(0, place.start).includes("|")
      )
        return [];
      return (found.length > 0 ? found : [undefined]).map((value): Saying => {
        const own = [
          ...new Set([
            ...speech.concepts(`${place.heading}. ${words}`),
            ...(value ? unitConcepts(value.answer, speech) : []),
          ]),
        ];
        const bands = value ? bandsOver(value, place, places, values, text, speech) : [];
        return {
          passage,
          sentence,
          words,
          value,
          role: value ? roleOf(value, text, speech, words) : "plain",
          own,
          gist: [...new Set([...own, ...speech.concepts(leansOn)])],
          weights: weigh(
            [own, 1],
            [speech.concepts(whole), WEIGHT.sentence],
            [prose, isRow(text) ? WEIGHT.outerHeading : WEIGHT.neighbour],
            ...around,
          ),
          labels: [...place.labels, ...bands, ...inherited],
        };
      });
    });
  });
}

function isRow(text: string): boolean {
  return text.includes(" | ");
}

function familyAt({ doc, headings, lead }: Passage, depth: number): string {
  return [doc.path, ...headings, lead[depth - 1]?.start].join("\n");
}

function leadLabel(text: string, family: string, speech: Speech): Label | undefined {
  const isScope = speech.opens("scopeOpener", text) && !speech.has("verb", text);
  return isScope ? listedLabel(text, "", family, speech) : undefined;
}

function clausesOf(text: string, values: FoundValue[], passage: Passage, speech: Speech): Place[] {
  const prefix = PREFIX.exec(text)?.[1];
  const heading = prefix && !speech.has("verb", prefix) ? prefix : "";
  const axis = passage.lead.at(-1)?.text ?? passage.headings.at(-1) ?? "";
  const family = familyAt(passage, passage.lead.length);
  const hasValue = values.some(({ span }) => span.start < heading.length);
  const label =
    statedLabel(text, speech) ??
    (heading && !hasValue ? listedLabel(heading, axis, family, speech) : undefined);
  const clauses = splitClauses(
    text,
    values.map(({ span }) => span),
    speech,
  );
  const turn = clauses.findIndex(({ start, end }) => speech.opens("otherwise", text.slice(start, end)));
  const [, terms] = speech.cut(
    "condition",
    text.slice(0, clauses[turn]?.start ?? 0).slice(clauses[turn - 1]?.start),
  );
  const branch = terms ? listedLabel(terms.replace(/\W+$/, ""), "", `${family}\n${text}`, speech) : undefined;
  return clauses.map((clause, index) => {
    const labels = label ? [label] : [];
    if (branch && index === turn - 1) labels.push({ ...branch, turnsOn: speech.concepts(text) });
    if (branch && index === turn)
      labels.push({ ...branch, needs: `not ${branch.needs}`, options: [], rest: true });
    // Words after "otherwise" leave out what the clause before has said.
    const shared =
      index === turn ? wordsAround(text, values, clauses[index - 1]).replace(terms ?? "", "") : "";
    return { ...clause, heading: `${hasValue ? "" : heading} ${shared}`, labels };
  });
}

interface Cell extends Span {
  header: string;
  body: string;
}

function cellSpans(text: string): Cell[] {
  let start = 0;
  return text.split(" | ").map((cell) => {
    const colon = cell.indexOf(": ");
    const body = cell.slice(colon < 0 ? 0 : colon + 2);
    const end = start + cell.length;
    start = end + 3;
    return { start: end - body.length, end, header: cell.slice(0, Math.max(colon, 0)), body };
  });
}

function rowValues(text: string, speech: Speech): FoundValue[] {
  const values = findValues(text, speech.language);
  return cellSpans(text).flatMap((cell) => {
    const answer = /^[\d.,\s–-]+$/.test(cell.body) ? valueUnder(cell.header, cell.body, speech) : undefined;
    const span = { start: cell.start, end: cell.end };
    return answer ? [{ answer, span, core: span }] : values.filter(({ core }) => within(core, cell));
  });
}

function valuelessCells(text: string, values: FoundValue[]): string {
  const cells = cellSpans(text).filter(
    (cell, column) => column === 0 || !values.some(({ core }) => within(core, cell)),
  );
  return cells.map((cell) => `${cell.header} ${wordsAround(text, values, cell)}`).join(". ");
}

function cellsOf(text: string, values: FoundValue[], passage: Passage, speech: Speech): Place[] {
  const cells = cellSpans(text);
  const valueIn = (cell: Cell): FoundValue | undefined => values.find(({ core }) => within(core, cell));
  const kindOf = (cell: Cell): string | undefined => {
    const answer = valueIn(cell)?.answer;
    return answer?.kind === "quantity" ? answer.dimension : answer?.kind;
  };
  const table = familyAt(passage, passage.lead.length);
  const firstValued = cells.findIndex(valueIn);
  // The cells before the first value name the row; a row that opens with a value is named by the rest.
  const naming = firstValued > 0 ? cells.slice(0, Math.min(firstValued, 2)) : [];
  const rowLabels = naming.flatMap(
    ({ header, body }) => listedLabel(body, header, `${table}\n${header}`, speech) ?? [],
  );
  const rowName =
    firstValued === 0 ? cells.slice(1).filter((cell) => !valueIn(cell) || cell.body.length > 40) : naming;
  return cells.flatMap((cell, column) => {
    if (!valueIn(cell)) return [];
    const hasTwin = cells.some(
      (other, place) => place > 0 && other !== cell && kindOf(other) === kindOf(cell),
    );
    const columnLabel =
      hasTwin && column > 0
        ? listedLabel(cell.header, "", `${table}\ncolumns ${kindOf(cell)}`, speech)
        : undefined;
    const heading = [cell.header, ...rowName.map(({ body }) => body)].join(". ");
    const inner = values
      .filter(({ core }) => within(core, cell))
      .map(({ span }) => ({ start: span.start - cell.start, end: span.end - cell.start }));
    return splitClauses(cell.body, inner, speech).map(({ start, end }) => ({
      start: cell.start + start,
      end: cell.start + end,
      heading,
      labels: [...rowLabels, ...(columnLabel ? [columnLabel] : [])],
    }));
  });
}

/** Amounts that a value hangs on: "free over $50", "if you cancel within 2 days", a row for "0–2 kg". */
function bandsOver(
  value: FoundValue,
  place: Place,
  places: Place[],
  values: FoundValue[],
  text: string,
  speech: Speech,
): Label[] {
  const isTerm = (other: FoundValue): boolean => {
    const home = places.find((one) => within(other.core, one));
    if (!home || other === value) return false;
    if (
      home === places[0] &&
      home !== place &&
      (isRow(text) ? home.start === cellSpans(text)[0]?.start : PREFIX.test(text.slice(0, home.end + 1)))
    )
      return true;
    const before = text.slice(home.start, other.span.start);
    const leans =
      places.indexOf(home) === places.indexOf(place) - 1 &&
      speech.opens("leadIn", text.slice(home.start)) &&
      !speech.has("verb", text.slice(other.span.end, home.end));
    if (home !== place) return leans;
    const role = roleOf(other, text, speech);
    const isFree = value.answer.kind === "quantity" && value.answer.amount === 0;
    return (
      role === "floor" ||
      role === "ceiling" ||
      (other.span.start > value.span.start && (isFree || speech.has("condition", before)))
    );
  };
  return values
    .filter(isTerm)
    .flatMap(({ answer }) =>
      answer.kind === "quantity" && (answer.bound !== "exact" || isRow(text))
        ? [
            {
              fact: answer.dimension === "duration" ? "time" : "amount",
              needs: answer.text,
              options: [],
              family: `band ${answer.dimension}`,
              stated: false,
              band: answer,
            },
          ]
        : [],
    );
}
