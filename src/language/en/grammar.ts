import type { Grammar } from "../grammar.js";
import { COMMON_UNITS, duration, money, PERCENT, size, TIMES } from "../units.js";

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const WORKING = "(?:business|working|work|banking)[ -]?";
const NEVER = "(?:not|never|cannot|[a-z]+n't)(?: be| take| go| weigh| cost)?";
const IRREGULAR: Record<string, string> = { people: "person", children: "child" };

export const grammar: Grammar = {
  decimalMark: ".",
  dayFirst: false,
  numberWords: {
    ...Object.fromEntries(SMALL.map((word, index) => [word, index])),
    ...Object.fromEntries(TENS.map((word, index) => [word, 20 + 10 * index])),
    hundred: 100,
    thousand: 1e3,
    million: 1e6,
  },
  numberJoiner: "(?<=(?:hundred|thousand)[ -])and",
  looseAmounts: [
    ["(?:a )?couple(?: of)?", 2],
    ["half an?|a half", 0.5],
    ["an?(?! second| [a-z]+-[a-z]| min\\b| ?[$€£%])", 1],
  ],
  vagueBefore: "few|several|couple(?: of)?|many|quarters? of|thirds? of",
  andAHalf: "and a half",
  fillers: "full|whole|more|extra|additional|further|calendar|consecutive|straight",
  units: [
    [`${WORKING}days?|weekdays?|days? \\((?:business|working)(?: days)?\\)`, duration("businessDay")],
    [`${WORKING}(?:hours?|hrs?)`, duration("businessHour")],
    ["seconds?|secs?", duration("second")],
    ["minutes?|mins?", duration("minute")],
    ["hours?|hrs?|h", duration("hour")],
    ["days?", duration("day")],
    ["weeks?|wks?", duration("week")],
    ["fortnights?", duration("week", 2)],
    ["months?|mos?", duration("month")],
    ["years?|yrs?|annum", duration("year")],
    ["per ?cent", PERCENT],
    ["canadian dollars?", money("CAD")],
    ["australian dollars?", money("AUD")],
    ["(?:us )?dollars?|bucks?", money("USD")],
    ["euros?", money("EUR")],
    ["pounds? sterling|quid", money("GBP")],
    ["pence", money("GBP", 0.01)],
    ["cents?|¢", money("", 0.01)],
    ...COMMON_UNITS,
    ["bytes?", size("B")],
    ["g", size("g")],
    ["l", size("l")],
    ["lbs?", size("lb")],
    ["oz|ounces?", size("oz")],
    ["inch(?:es)?", size("in")],
    ["ft|feet|foot", size("ft")],
    ["times?|x(?! ?\\d)|×(?! ?\\d)", TIMES],
  ],
  notCounted: "pounds?|miles?|ms|o'clock|[kmgt]ib|[kmg]bps|quarters?|thirds?|thanks|hundreds|thousands",
  idioms: [
    ["immediately|instantly|right away|straight ?away", duration("second"), 0],
    [`same[ -]${WORKING}day`, duration("businessDay"), 0],
    ["same[ -]day(?! (?:of|each|every|as last))", duration("day"), 0],
    [`(?:next|following)[ -]${WORKING}day`, duration("businessDay"), 1],
    ["next[ -]day", duration("day"), 1],
    [
      "free of charge|for free(?! (?!(?:on|for|with|within|in|if|when|and|but|to|at|as|until|up)\\b)[a-z])|at no (?:extra |additional )?(?:cost|charge)",
      money(""),
      0,
    ],
    [
      "(?<=(?:is|are|'s|be|ships?|always|completely|totally|also) )free(?! to| up| from| [a-z]+ (?:is|are))(?= ?(?:$|[.,;!|)]| (?:on|for|within|over|above|if|when|with|in|and|but|too|as)\\b))",
      money(""),
      0,
    ],
    [
      "free(?= (?:standard |express )?(?:shipping|delivery|returns))|(?<=\\|[^|]{1,30}: )free(?= ?(?:$|\\|))",
      money(""),
      0,
    ],
    ["(?<!first |second |other |the )half(?= (?:of|the|your|its|price)\\b)", PERCENT, 50],
    ["(?<=only )once|once(?= (?:a|per|every|each)\\b)", TIMES, 1],
    ["twice", TIMES, 2],
  ],
  notIdiom: "(?:not|never|no|cannot|[a-z]+n't)(?: [a-z]+){0,2}",
  boundsBefore: {
    atMost: `within(?: the (?:first|last|next|past))?|up to|at most|(?:a )?max(?:imum|\\.)?(?: of)?|capped at|limited to|as (?:many|much|long) as|(?:no|${NEVER}) (?:more|longer|later|larger|heavier) than|${NEVER} exceed(?:ing)?`,
    under: "(?:less|fewer|shorter|smaller|lower) than|under|below",
    atLeast: `at least|(?:a )?min(?:imum|\\.)?(?: of)?|(?:no|${NEVER}) (?:less|fewer|earlier|sooner) than|start(?:s|ing)? (?:at|from)`,
    over: "(?:more|longer|greater|larger|older|heavier|higher) than|over|above|beyond|exceed(?:s|ing)?|in excess of",
  },
  boundsAfter: {
    atMost:
      "or (?:less|fewer|under|below|sooner)|and (?:under|below)|at (?:the )?(?:most|latest)|max(?:imum)?(?! [a-z]{4})",
    atLeast: "or (?:more|over|above|longer|higher|older)|and (?:over|above|up)|minimum",
  },
  notBound: "spread|split|paid|billed|pay|payable|carr(?:y|ies|ied)|rolls?|hand",
  range: {
    to: "-?to-?|through",
    or: "or",
    between: "between",
    and: "and",
    from: "from",
    change:
      "(?:chang|increas|decreas|reduc|rais|mov|lower|extend|shorten|drop|go|went|cut|up|down)[a-z]*(?: [a-z]+){0,3}",
  },
  per: "per",
  perUnit: "an?|each|every",
  perAdverbs: [
    ["hourly", "hour"],
    ["daily", "day"],
    ["weekly", "week"],
    ["(?<!% )monthly", "month"],
    ["yearly|annually", "year"],
  ],
  labels:
    "order|invoice|ticket|case|ref|reference|id|number|no|code|zip|ending(?: in| with)?|version|section|article|clause|step|page|chapter|room|apt|suite|flight|error|port|tier|level|size|option|type",
  singular: (noun) =>
    Object.hasOwn(IRREGULAR, noun)
      ? (IRREGULAR[noun] ?? noun)
      : noun.replace(/(?<=..)ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<=..[^siu]|cpu|gpu|sku)s$/, ""),
  nounComesLast: true,
  months: [
    "jan(?:uary)?",
    "feb(?:ruary)?",
    "mar(?:ch)?",
    "apr(?:il)?",
    "may",
    "june?",
    "july?",
    "aug(?:ust)?",
    "sep(?:tember|t)?",
    "oct(?:ober)?",
    "nov(?:ember)?",
    "dec(?:ember)?",
  ].map((name, index) => [name, index + 1]),
  ordinal: "st|nd|rd|th",
  namedTimes: [
    ["(?:12 )?noon|midday", 720],
    ["(?:12 )?midnight", 0],
  ],
  zones: [
    ["central european(?: time)?", "CET"],
    ["eastern(?! europe)(?: time)?", "ET"],
    ["central(?: time)?", "CT"],
    ["mountain(?: time)?", "MT"],
    ["pacific(?: time)?", "PT"],
  ],
};
