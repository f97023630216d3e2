import type { Phrasebook } from "../phrasebook.js";
import { wordSet } from "../words.js";
import { cues } from "./cues.js";

const IT = "(?:it|them|this|that|anything|(?:the|your|my|an?) [a-z]+)";

export const phrasebook: Phrasebook = {
  cues,
  asks: [
    ["what time|(?:opening|business|support|your) hours|when are you open", "time"],
    [
      "how (?:long|soon|fast|quickly|far back|many (?:business |working )?(?:hours|days|weeks|months))",
      "duration",
    ],
    [
      "when (?:do|does|will|can|should|would|is)|by when|what[a-z' ]{0,40}(?:window|deadline|period|timeline|time)",
      "duration",
    ],
    ["what (?:percent(?:age)?|share)", "percent"],
    [
      "how (?:big|large|heavy|much (?:storage|space))|(?:size|weight) limit|max(?:imum)? (?:size|weight)",
      "size",
    ],
    ["how much|what[a-z' -]{0,40}(?:costs?|prices?|fees?|charge)", "money"],
    ["how many", "count"],
    [
      "(?:where|who) (?:do|can|should) (?:i|we) (?:send|report|write|contact|tell|email|call)|(?:what|which)[a-z' ]{0,30}(?:email address|phone number)",
      "contact",
    ],
    ["what[a-z' -]{0,60}(?:cap|capped|limit|limited|maximum|minimum|threshold)", "amount"],
  ],
  phrases: [
    [
      "money[- ]back|(?:money|funds) (?:will be|is|are) back|back (?:on|in|to|onto) your|come back|pa(?:y|id) (?:you )?back",
      "refund",
    ],
    [`(?:send|sent|sending|ship|bring|post|mail) (?:${IT} )?back`, "return"],
    [`(?:bring|brought|get) (?:${IT} )?back(?! to)`, "restore"],
    ["(?:hold|hang|holds|hangs) on ?to|stick around", "keep"],
    ["get back to|hear (?:back|from)", "respond"],
    ["shows? up|turns? up", "appear"],
    ["on top of|tops? out", ""],
    ["shut down", "close"],
    ["(?:good|valid) for", "valid"],
    ["comes? with", "include"],
    ["(?:roll|carry|carries|rolls) over", "rollover"],
    ["(?:log|sign)(?:ged|ed)?[ -]in", "login"],
    ["non-?(?=refundable|returnable|transferable|exchangeable)", ""],
    [
      "let (?:me|us) know|good news|just so you know|i'm afraid|as well|no worries|of course|business days?",
      "",
    ],
  ],
  synonyms: [
    "refund reimburse reverse reversal repay",
    "money amount funds principal sum",
    "price cost fee charge pricing rate priced billed",
    "deliver ship arrive postage",
    "keep retain hold store",
    "delete erase wipe purge remove",
    "cancel terminate",
    "close closure deactivate",
    "restore recover retrieve reopen reactivate",
    "respond reply answer acknowledge",
    "change modify edit amend",
    "exchange swap",
    "item product goods article merchandise",
    "parcel package",
    "buy purchase",
    "limit cap maximum max",
    "minimum lowest min",
    "expire valid validity lapse",
    "warranty guarantee",
    "notice notify notification warn",
    "inactive inactivity idle dormant",
    "damaged broken faulty defective",
    "data content",
    "include exclude exclusive inclusive",
    "eligible ineligible qualify",
    "available unavailable",
    "support unsupported",
    "annual yearly annually",
    "express expedited",
    "international abroad overseas",
    "booking reservation reserve",
    "baggage bag luggage",
    "phone call telephone",
    "appear reflect",
    "transfer move",
    "combine stack",
  ],
  endings: [],
  lightWords: `
    take get make go come give see use put let need want like know say tell send look find thing way one also
    still already now currently usually typically normally generally always ever never really actually simply
    please thanks thank sorry hi hello hey dear yes yep nope sure ok okay unfortunately afraid able unable
    allow possible impossible customer user people anyone someone anything everything something nothing every
    time day week month year hour minute long much many back well around approximately roughly probably think
    believe maybe perhaps right away first next last even though however otherwise via per upon either
    run set sit stay happen anywhere follow each offer provide receive policy note expect good great new period window full total exactly
    since goes gone went whenever whole inside onto straight ahead beforehand else lot bit plenty grab pop hit kick become date accept`,
  smallTalk: wordSet(`
    a about again ah all am an and any anything are as at aw awesome be been best better brilliant but bye care
    catch cheers clear day dear details else enjoy everyone excellent fair fantastic feedback for found
    frustrating glad good got great haha hang happens happy hear hello help helpful helps here hey hi hope
    how i i'm idea in is it it's job kind know lot love lovely luck m made makes many me mind morning much my
    news nice no note oh ok okay on oops our ouch panic patience perfect please pleasure point problem question
    quick re really regards s see sense sincerely so soon sorry sounds speak stress such summary super support
    take talk team thank thanks that that's the there this tight to today too totally trouble understandable
    understood unfortunately up very warm warmly way we welcome well what wishes with wonderful worries worry
    wow yikes you you're your don't yes yep yeah sure absolutely of course certainly nope afraid though heads
    rush sadly thing`),
  variants: [
    "standard express overnight priority instant economy",
    "domestic international",
    "monthly annual weekly daily",
  ],
  typeOf: (noun) => `${noun} type`,
  narrowing:
    "express overnight instant international digital premium student bulky oversized gift trial marketplace",
  unusual: "sale clearance personalised personalized custom refurbished perishable damaged",
  price: "price",
  have: "include add",
  discount: "discount",
  delivery: "delivery",
  general: "item money",
  arrival: "arrive reach land appear",
  axes: "plan tier region country destination zone type fare membership edition",
  rates: { day: "daily", week: "weekly", month: "monthly", year: "annual" },
  contrasts: [
    ["ships?|shipped", "arrives?|deliver[a-z]*"],
    ["from", "(?<!(?:have|has|need|up|able) )to(?= (?:the|an?|your|another)\\b)"],
  ],
  not: "not",
  affirm: [
    [/\b(is|are|was|were)(?: not|n['’]t)\b/i, "$1"],
    [/\bcan(?:not|['’]t)\b/i, "can"],
    [/\bw(?:ill not|on['’]t)\b/i, "will"],
    [/\b(do|does)(?: not|n['’]t)\b/i, "$1"],
    [/\bnon-?(?=[a-z]+able\b)/i, ""],
  ],
  negate: [
    [/\b(is|are|will)\b/i, "$1 not"],
    [/\bcan\b/i, "cannot"],
  ],
};
