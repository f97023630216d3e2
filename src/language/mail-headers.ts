// The lines that mail programs and help desks put above an earlier message. They are left out of the
// check, so each is known by its whole shape: a sentence with anything more in it is the agent's own.

const LOCALES = ["en", "fr", "de", "es", "pt", "it", "nl", "sv", "da", "pl", "nb", "ru", "uk"];

const OPENS = "on|le|am|el|em|no dia|il|op|den|w dniu";
const WROTE = "wrote|a écrit|schrieb|escribió|escreveu|ha scritto|schreef|skrev|napisał\\S*|pisze";
const OPENING = new RegExp(`^(?:${OPENS}) `, "iu");
const VERB_LAST = new RegExp(`^(.{4,200}?) (?:${WROTE})( [^:]{1,150})? ?:$`, "iu");
const SENDER_FIRST = new RegExp(`^(.{1,150}?) (?:${WROTE}) (?:${OPENS}) (.{4,100}?) ?:$`, "iu");
const NO_VERB = /^(.{4,200}[>)]) ?:$/u;
const BETWEEN_NUMBERS =
  /^(?:at|the|of|[ap]\.?m|[ap]|m|à|a|às|las?|de|del|um|uhr|giorno|alle|ore|om|kl|o|[вгор]|gmt|utc|[ce]e?s?t|[ecmp][sd]t|bst)$/;
const CHINESE_JAPANESE_OR_KOREAN_DATE = /^(?:\d+[年月日년월일])+(?:\(.|周.)?$/u;
const TIME = /\d:\d\d/;
const ADDRESS = /\S@\S|\[email \d+\]/;
const NAME = /^(?:\S+|(?:(?:[^\p{Ll}\s]\S*|de|del|da|du|la|van|von|der|from|at|via)(?: |$)){1,6})$/u;

const FROM = "from|de|von|da|van|från|fra|od";
const SUBJECT = "subject|objet|betreff|asunto|assunto|oggetto|onderwerp|ämne|emne|temat";
const OTHERS =
  "sent|date|to|cc|reply-to|envoyé|à|gesendet|datum|an|enviad[oa](?: el| em)?|fecha|data|para|inviato|a|verzonden|aan|skickat|till|sendt|til|wysłano|do";
const [FROM_FIELD, SUBJECT_FIELD, ANY_FIELD] = [FROM, SUBJECT, `${FROM}|${SUBJECT}|${OTHERS}`].map(
  (names) => new RegExp(`^(${names}) ?: ?\\S`, "i"),
) as [RegExp, RegExp, RegExp];
const DIVIDER = /^(?:-{2,} ?[\p{L}']+ [\p{L}']+ ?-{2,}|_{10,})$/u;

const THIS_LINE =
  "above this line|au-dessus de cette ligne|(?:oberhalb|über) dieser (?:zeile|linie)|(?:encima|arriba) de esta línea|acima desta linha|sopra questa (?:riga|linea)|boven deze (?:lijn|regel)";
const REPLY_ABOVE = new RegExp(
  `^[#=*_ -]*(?:[\\p{L},]+ ){1,7}(?:${THIS_LINE})(?: \\p{L}+)?[.#=*_ -]*$`,
  "iu",
);
const REPLY = /repl|respon|write|répon|antwort|respuesta|resposta|rispo|antwoord|reactie/i;

/** How many lines the header that starts at `first` has: none when there is no header. Lines are trimmed. */
export function headerLength(lines: string[], first: number): number {
  const line = lines[first] ?? "";
  if (!line || line.length > 400) return 0;
  if (isAttribution(line) || (REPLY_ABOVE.test(line) && REPLY.test(line))) return 1;
  if (isAttribution(`${line} ${lines[first + 1] ?? ""}`)) return 2;
  return fieldsLength(lines, first);
}

/** "On <date>, <someone> wrote:", in any of the orders that mail programs use. */
function isAttribution(line: string): boolean {
  if (!line.endsWith(":")) return false;
  const [, first, when] = SENDER_FIRST.exec(line) ?? [];
  if (first && when && isDate(when) && /\d/.test(when)) return isSender(first);
  const rest = line.replace(OPENING, "");
  const withVerb = VERB_LAST.exec(rest);
  const [, middle, afterVerb = ""] = withVerb ?? NO_VERB.exec(rest) ?? [];
  if (!middle) return false;
  const words = middle.split(" ");
  const end = words.findIndex((word) => !isDateWord(word));
  // A sender may be called May.
  const cut = end >= 0 ? end : words.length - (afterVerb ? 0 : 1);
  const date = words.slice(0, cut).join(" ");
  const sender = `${words.slice(cut).join(" ")}${afterVerb}`.trim();
  // Without the usual words, it takes a time of day or an address to tell a header from a sentence.
  const isDated = withVerb && rest !== line ? /\d/.test(date) : TIME.test(date);
  return isDated && isSender(sender) && (withVerb !== null || ADDRESS.test(sender));
}

/** Whether a header's line holds words that could be the agent's own: a subject, or more than a name or date. */
export function hasFreeText(line: string): boolean {
  if (!ANY_FIELD.test(line)) return false;
  const value = line.replace(/^[^:]*: */, "");
  return SUBJECT_FIELD.test(line) || !(isDate(value) || value.split(/; ?/).every(isSender));
}

function isSender(sender: string): boolean {
  const name = sender.replace(/[<(]? ?(?:\[email \d+\]|\S+@\S+)[>)]*,?/g, "").trim();
  return NAME.test(name) || (ADDRESS.test(sender) && name.split(" ").length <= 3);
}

function isDate(text: string): boolean {
  return text.split(" ").every(isDateWord);
}

function isDateWord(written: string): boolean {
  const word = written.toLowerCase().replace(/^\(|[.,)]+$/g, "");
  return (
    /^(?:gmt|utc)?[+-]?\d[\d:h/.-]*(?:st|nd|rd|th|er|[ap]m)?$/.test(word) ||
    BETWEEN_NUMBERS.test(word) ||
    CHINESE_JAPANESE_OR_KOREAN_DATE.test(word) ||
    calendarWords().has(word)
  );
}

let calendar: Set<string> | undefined;

/** The names of months and weekdays, and their abbreviations. */
function calendarWords(): Set<string> {
  if (calendar) return calendar;
  const days = Array.from({ length: 12 }, (_, step) => new Date(2001, 0, 10 + step * 31));
  const names = LOCALES.flatMap((locale) =>
    (["long", "short"] as const).flatMap((length) => {
      const format = new Intl.DateTimeFormat(locale, { weekday: length, day: "numeric", month: length });
      return days.flatMap(
        (day) =>
          format
            .format(day)
            .toLowerCase()
            .match(/\p{L}[\p{L}-]*/gu) ?? [],
      );
    }),
  );
  calendar = new Set(names.flatMap((name) => [name, name.slice(0, 3), name.slice(0, 4)]));
  return calendar;
}

/** A mail program's From, Sent, To and Subject lines, each once. */
function fieldsLength(lines: string[], first: number): number {
  const divided = DIVIDER.test(lines[first] ?? "");
  if (!divided && !FROM_FIELD.test(lines[first] ?? "")) return 0;
  const fields = new Map<string, string>();
  let length = 0;
  for (let place = first + Number(divided); place < Math.min(lines.length, first + 12); place++) {
    const line = lines[place];
    if (!line) continue;
    const name = ANY_FIELD.exec(line)?.[1]?.toLowerCase();
    // "A:" is Italian for "To:", but after the subject it is someone's answer.
    if (!name || fields.has(name) || (name === "a" && has(fields, SUBJECT_FIELD))) break;
    fields.set(name, line);
    length = place + 1 - first;
  }
  // From, To and Date alone could be a journey or a parcel.
  const isMail = divided ? fields.size >= 2 : fields.size >= 3 && has(fields, SUBJECT_FIELD);
  return isMail && has(fields, FROM_FIELD) ? length : 0;
}

function has(fields: Map<string, string>, field: RegExp): boolean {
  return [...fields.values()].some((line) => field.test(line));
}
