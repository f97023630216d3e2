import type { Grammar } from "../grammar.js";
import { COMMON_UNITS, duration, money, PERCENT, size, TIMES } from "../units.js";

const SMALL = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize";
const WORKING = " (?:ouvre|ouvrable)e?s?";
const CALENDAR = "(?: (?:calendaires?|francs?|consecutifs|pleins))?";
const NEVER = "(?:pas|jamais|sans|ne (?:peut|peuvent|doit|doivent|saurait))";

export const grammar: Grammar = {
  decimalMark: ",",
  dayFirst: true,
  keepsAccent: /\bdès\b/gi,
  numberWords: {
    ...Object.fromEntries(SMALL.split(" ").map((word, index) => [word, index])),
    une: 1,
    vingt: 20,
    vingts: 20,
    trente: 30,
    quarante: 40,
    cinquante: 50,
    soixante: 60,
    nonante: 90,
    cent: 100,
    cents: 100,
    mille: 1e3,
    million: 1e6,
    millions: 1e6,
  },
  numberJoiner: "(?<=(?:vingt|nte)[ -])et",
  looseAmounts: [["une? demie?", 0.5]],
  vagueBefore: "quelques|plusieurs|quarts? d'|il y a quelques",
  andAHalf: "et demie?",
  fillers: "premier(?:e?s)?|dernier(?:e?s)?|prochaine?s",
  units: [
    [`(?:jours?|j)(?:${WORKING}| \\(ouvres\\))`, duration("businessDay")],
    [`(?:heures?|h)${WORKING}`, duration("businessHour")],
    ["(?<!une )secondes?|sec", duration("second")],
    ["minutes?|min|mn", duration("minute")],
    ["heures?|h", duration("hour")],
    [`(?<!une (?:bonne )?)journees?|(?:jours?|j)${CALENDAR}`, duration("day")],
    ["semaines?", duration("week")],
    ["mois", duration("month")],
    ["ans?|annees?", duration("year")],
    ["pour ?cent", PERCENT],
    ["(?:euros?|€)(?: ?(?:ttc|ht))?", money("EUR")],
    ["centimes?(?: d'euros?)?|cts", money("EUR", 0.01)],
    ["dollars? canadiens?", money("CAD")],
    ["dollars?", money("USD")],
    ["francs? suisses?", money("CHF")],
    ...COMMON_UNITS,
    ["octets?", size("B")],
    ["ko", size("KB")],
    ["mo", size("MB")],
    ["go|gigaoctets?", size("GB")],
    ["to", size("TB")],
    ["g", size("g")],
    ["l", size("l")],
    ["m(?![²³\\d])", size("m")],
    ["pouces?", size("in")],
    ["(?<!une )fois|x(?! ?\\d)", TIMES],
  ],
  notCounted: "rue|avenue|boulevard|bis|livres?|francs?|quarts?|tiers|mercis?|excuses",
  idioms: [
    [
      "immediatement|instantanement|tout de suite|sans delai|aussitot(?! qu)|immediate?s?(?= ?(?:$|[.,;!|]))",
      duration("second"),
      0,
    ],
    ["(?:le )?jour meme|le meme jour|dans la journee", duration("day"), 0],
    [
      `(?:le )?(?:premier )?jour${WORKING} suivant|(?:le )?prochain jour${WORKING}`,
      duration("businessDay"),
      1,
    ],
    ["(?:le )?lendemain(?! d[eu'])", duration("day"), 1],
    ["gratuitement|sans (?:aucuns? )?frais(?: supplementaires?)?(?! d[e'])", money(""), 0],
    [
      "(?<=(?:est|sont|sera|seront|reste|restent|toujours|totalement|entierement|livraison|retours?|:) )(?:gratuite?s?|offerte?s?)",
      money(""),
      0,
    ],
    ["(?<=la )moitie|moitie prix", PERCENT, 50],
    ["une seule fois|(?<=qu')une fois|une fois(?= par)", TIMES, 1],
  ],
  notIdiom: "(?:pas|jamais|non|ne (?:[a-z]+ ){1,2}plus|n'[a-z]+ plus)(?: [a-z]+){0,2}",
  boundsBefore: {
    atMost: `sous(?: un delai d[e'])?|(?:dans|sous) (?:un|le) delai (?:maxim(?:um|al) )?d[e']|dans les|d'ici|jusqu'a|au (?:plus|maximum)(?: tard)?|(?:un )?max(?:imum|imale?|\\.)?(?: d[e'])?|(?:limite|plafonne)e?s? a|dans la limite d[e']|pas plus d[e']|${NEVER} (?:depasser|exceder)|(?:n'excede|ne depasse)(?:nt)? pas|inferieure?s? ou egale?s? a`,
    under: "moins d[e']|inferieure?s? a|en dessous d[e']",
    atLeast:
      "au (?:moins|minimum)|(?:un )?minim(?:um|ale?)(?: d[e'])?|a partir d[e']|pas moins d[e']|superieure?s? ou egale?s? a|dès",
    over: "plus d[e']|superieure?s? a|au-dela d[e']|au-dessus d[e']|depass(?:e|ent|ant)|exced(?:e|ent|ant)",
  },
  boundsAfter: {
    atMost: "ou moins|(?:au )?max(?:imum|i)?|au plus(?: tard)?(?! [a-z]{3})",
    atLeast: "(?:ou|et) plus(?! [a-z]{3})|(?:au )?minimum|au moins",
  },
  notBound: "en(?= plus)",
  range: {
    to: "a|(?<=\\d)/(?=\\d\\d ?h)",
    or: "ou",
    between: "entre",
    and: "et",
    from: "de",
    change: "(?:pass|augment|redui|baiss|port|ramen)[a-z]*(?: [a-z]+){0,2}",
  },
  per: "par(?! (?:carte|cheque|virement|e-?mail|mail|courrier|sms|telephone|prelevement|voie|defaut|exemple|rapport|chat|lettre|ecrit|transporteur))",
  perUnit: "chaque|le|l'|tous les",
  perAdverbs: [
    ["mensuel(?:le)?s?", "month"],
    ["annuel(?:le)?s?", "year"],
  ],
  labels:
    "commande|facture|ticket|dossier|ref|reference|numero|no|code(?: postal)?|(?:termin|finiss)ant par|version|section|article|etape|page|chapitre|chambre|vol|erreur|taille|option|niveau|zone|le|du|au",
  singular: (noun) =>
    /(?:lis|ois|pays|ais|cces|ours|prix)$/.test(noun) ? noun : noun.replace(/(?<=..)[sx]$/, ""),
  nounComesLast: false,
  months: [
    "janv(?:ier)?",
    "fevr(?:ier)?",
    "mars",
    "avr(?:il)?",
    "mai",
    "juin",
    "juil(?:let)?",
    "aout",
    "sept(?:embre)?",
    "oct(?:obre)?",
    "nov(?:embre)?",
    "dec(?:embre)?",
  ].map((name, index) => [name, index + 1]),
  ordinal: "er",
  namedTimes: [
    ["(?<!apres.)midi", 720],
    ["minuit", 0],
  ],
  zones: [["heure (?:de paris|francaise)", "CET"]],
  hours: {
    timeBefore: "a|dès|avant|apres|vers|a partir de|pour",
    durationBefore:
      "sous|en|dans(?: les)?|pendant|durant|d'ici|(?:delai|duree|moins|plus|retard|bout|preavis)(?: est)? (?:de|d'|entre)|toutes les|au moins|(?:dure|prend|compte)[a-z]*(?: jusqu'a| environ| de| entre)?|(?:superieur|inferieur|limite)e?s? a|il y a",
    durationAfter:
      "avant|apres|a l'avance|ouvre|ouvrees?|ouvrables?|de retard|d'avance|maximum|minimum|par|/",
  },
};
