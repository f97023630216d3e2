import type { Vocabulary } from "../vocabulary.js";
import { wordSet } from "../words.js";

export const vocabulary: Vocabulary = {
  stemmer: "english",
  stopWords: wordSet(`
    a about above after again all also am an and any are aren as at be because been before being below
    between both but by can cannot could couldn d did didn do does doesn doing don down during each few for
    from further had hadn has hasn have haven having he her here hers him his how i if in into is isn it
    its itself just ll m may me might more most must my myself no nor not of off on once only or other our
    ours ourselves out over own please re s same shall she should shouldn so some such t than that the their
    theirs them themselves then there these they this those through to too under until up us ve very was
    wasn we were weren what when where which while who whom why will with within won would wouldn you your
    yours yourself`),
  telltales: wordSet(`
    hi hello hey dear thanks thank sorry yes sure great regards best cheers welcome day days week weeks month
    months year years hour hours free refund refunds shipping business takes`),
  abbreviations: wordSet("mr mrs ms dr prof st vs e.g i.e cf approx incl excl dept"),
  families: [
    "deliver delivery",
    "pay payment paid payable",
    "ship shipment",
    "cancel cancellation",
    "buy bought",
    "send sent",
    "lend lent",
    "keep kept",
    "lose lost",
    "hold held",
    "sell sold",
    "take took taken",
    "give gave given",
    "get got",
    "make made",
    "break broke broken",
    "steal stolen",
    "spend spent",
    "choose chose chosen",
    "freeze frozen",
    "withdraw withdrawal withdrawn",
    "expire expiry",
    "subscribe subscription",
    "retain retention",
    "respond response",
    "recover recovery",
    "verify verification",
    "modify modification",
    "notify notification",
    "suspend suspension",
    "extend extension",
    "close closure",
    "fail failure",
    "child children",
    "person people",
  ],
};
