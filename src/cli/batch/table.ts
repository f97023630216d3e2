import { readWrittenDate } from "../../docs/written-date.js";
import { InputError } from "../../engine/input-error.js";
import type { Facts } from "../../engine/reading.js";
import { fold } from "../../engine/words.js";
import { type Batch, type BatchEntry, type BatchRow, badLine, factsIn, parseObject } from "./lines.js";

/** The names that help desks give each column, the surest first. */
const NAMES = {
  draft: `draft, reply, agent reply, agent response, reply text, reply body, response, answer, agent message,
    agent comment, public reply, reponse, reponse de l agent, reponse agent, brouillon, plain body, body text,
    comment body, message body, comment text, message text, comment, body, message, text, content, commentaire, texte`,
  customer: `customer message, customer question, customer text, requester message, message client, message du client,
    question du client, question, inquiry, description, demande, customer`,
  id: "id, reply id, comment id, message id, ticket id, conversation id, ticket number, ticket, case id, case number, numero",
  ticket: "ticket id, conversation id, ticket number, ticket, case id, case number",
  at: `at, sent at, replied at, reply date, sent, date sent, comment created at, created at, created, created time,
    created date, date, timestamp, date d envoi, envoye le`,
  author: "author type, author role, sender type, sender role, role, direction",
  isPublic: "public, is public",
  facts: "facts",
};
const FROM_CUSTOMER = /^(?:customer|client|end user|user|contact|lead|requester|visitor|inbound|incoming)$/;
const FACT_COLUMN = /^facts?[\s:._-]+(.+)/i;
const HEADER_WITHIN = 20;

type Columns = Record<keyof typeof NAMES, number>;

function columnsOf(header: string[]): Columns {
  const names = header.map((cell) =>
    fold(cell.replace(/\([^()]*\)$/, "").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")),
  );
  const find = (list: string): number =>
    list
      .split(/,\s+/)
      .map((name) => names.indexOf(name))
      .find((at) => at >= 0) ?? -1;
  return Object.fromEntries(Object.entries(NAMES).map(([column, list]) => [column, find(list)])) as Columns;
}

/** The rows of a help desk's export. */
export function batchOfTable(rows: string[][]): Batch {
  const known = rows.slice(0, HEADER_WITHIN).map((row) => {
    const columns = columnsOf(row);
    return columns.draft < 0 ? 0 : Object.values(columns).filter((at) => at >= 0).length;
  });
  const most = Math.max(0, ...known);
  const top = known.indexOf(most);
  const header = rows[top];
  if (!header || most === 0) {
    throw new InputError(
      "NO_REPLY_COLUMN",
      'The batch is not JSON Lines, and no column holds the replies. Name that column "reply" in the header row.',
    );
  }
  const columns = columnsOf(header);
  const order = dateOrder(rows.slice(top + 1).map((row) => row[columns.at] ?? ""));
  const lastAsked = new Map<string, string>();
  const body = rows.flatMap((row, index): BatchRow[] => {
    if (index <= top || !row.some(Boolean) || row.join() === header.join()) return [];
    const cell = (column: keyof Columns): string => row[columns[column]] ?? "";
    if (/^(?:false|no|0|faux|non)$/i.test(cell("isPublic"))) return [{ cells: row }];
    if (FROM_CUSTOMER.test(fold(cell("author")))) {
      if (cell("ticket")) lastAsked.set(cell("ticket"), cell("draft"));
      return [{ cells: row }];
    }
    const customer = lastAsked.get(cell("ticket")) || cell("customer") || undefined;
    const refuse = (problem: string): never => {
      throw badLine(`Row ${index + 1}: ${problem}`);
    };
    const read: BatchEntry["read"] = () => {
      if (row.slice(header.length).some(Boolean)) {
        refuse(
          "it has more cells than the header. Put quotation marks around text that holds the separator.",
        );
      }
      const facts = { ...(factsCell(cell("facts")) ?? refuse('write "facts" as name=value; name=value.')) };
      for (const [at, name] of header.entries()) {
        const fact = FACT_COLUMN.exec(name)?.[1];
        if (fact && row[at]) facts[fact] = row[at];
      }
      if (!cell("at")) return { draft: cell("draft"), customer, facts };
      const date = readWrittenDate(asDate(cell("at")));
      const iso =
        "iso" in date
          ? date.iso
          : ((order && date.readings?.[order]) ?? refuse(`"${cell("at").slice(0, 40)}" ${date.problem}`));
      return { draft: cell("draft"), customer, facts, at: new Date(iso) };
    };
    return [{ cells: row, reply: { id: cell("id") || `row ${index + 1}`, read } }];
  });
  const uses = {
    draft: "the reply",
    customer: "the customer's message",
    at: "the time",
    id: "the id",
  } as const;
  const used = Object.entries(uses).flatMap(([column, use]) => {
    const name = header[columns[column as keyof Columns]];
    return name ? [`"${name}" as ${use}`] : [];
  });
  return { header, rows: body, note: `Reading ${used.join(", ")}.` };
}

function factsCell(cell: string): Facts | undefined {
  if (cell.startsWith("{")) return factsIn(parseObject(cell));
  const pairs = cell
    .split(/[;\n]/)
    .filter((pair) => pair.trim())
    .map((pair) => /^([^=:]+)[=:](.*)$/s.exec(pair));
  if (pairs.includes(null)) return undefined;
  return Object.fromEntries(pairs.map((pair) => [pair?.[1]?.trim(), pair?.[2]?.trim()]));
}

/** Exports also hold Unix times, and the day numbers that spreadsheets keep dates as. */
function asDate(cell: string): string {
  if (/^\d{10}(?:\d{3})?$/.test(cell)) return new Date(Number(cell.padEnd(13, "0"))).toISOString();
  if (!/^[3-6]\d{4}(?:[.,]\d+)?$/.test(cell)) return cell;
  return new Date(
    Date.UTC(1899, 11, 30) + Math.round(Number(cell.replace(",", ".")) * 86_400) * 1000,
  ).toISOString();
}

/** One 25/03/2026 in the column shows how its 03/04/2026 is meant. */
function dateOrder(cells: string[]): "dayFirst" | "monthFirst" | undefined {
  const pairs = cells.map((cell) => /^(\d\d?)[/.-](\d\d?)[/.-]/.exec(cell));
  const [dayFirst, monthFirst] = [1, 2].map((part) => pairs.some((pair) => Number(pair?.[part]) > 12));
  if (dayFirst === monthFirst) return undefined;
  return dayFirst ? "dayFirst" : "monthFirst";
}
