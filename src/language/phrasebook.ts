import type { Pattern } from "./grammar.js";

/** What a customer's question wants to be told. */
export type Wanted = "duration" | "money" | "percent" | "count" | "size" | "time" | "contact" | "amount";

/** The turns of phrase that the built-in reader listens for. All are general to customer support. */
export interface Cues {
  /** Joins two clauses. */
  conjunction: Pattern;
  /** Joins clauses or mere words: "and". */
  and: Pattern;
  /** Shows that words make a clause: a subject pronoun or an auxiliary. */
  verb: Pattern;
  /** Opens words that lean on the clause after them: "once", "for". */
  leadIn: Pattern;
  /** Opens a clause with no meaning of its own. */
  filler: Pattern;
  negation: Pattern;
  /** Words that deny by themselves: "ineligible". */
  denial: Pattern;
  condition: Pattern;
  /** A condition that need not come true. */
  if: Pattern;
  /** Carries no subject, and yet makes a rule another: "first", "before". */
  limiting: Pattern;
  period: Pattern;
  /** Says that something must be done, not that it may. */
  obliges: Pattern;
  usually: Pattern;
  /** Words around a statement that add nothing to it: "I can confirm that". */
  padding: Pattern;
  /** Opens a reason, a condition or an outcome in a reply. */
  remark: Pattern;
  /** Opens the terms that follow a doc's value. */
  trailer: Pattern;
  /** Opens a sentence that limits the one before it. */
  takesBack: Pattern;
  /** Points at one thing: "the", "your". */
  definite: Pattern;
  arrives: Pattern;
  /** Leads the place that something goes to. */
  destination: Pattern;
  /** After a percentage, it makes a discount. */
  off: Pattern;
  /** Leads to a link or another page. */
  pointer: Pattern;
  /** Limits a rule, so that it is more than a plain yes or no. */
  restriction: Pattern;
  /** Opens a case that a rule holds in all the same. */
  even: Pattern;
  except: Pattern;
  otherwise: Pattern;
  /** Stretches a rule: "any", "even". */
  sweeping: Pattern;
  hedge: Pattern;
  /** Before a value. */
  roughly: Pattern;
  vagueTiming: Pattern;
  /** Before a duration, it makes a frequency. */
  every: Pattern;
  /** After a duration, it counts back from an event. */
  beforehand: Pattern;
  /** Makes a duration the time since something happened. */
  ago: Pattern;
  /** Makes a duration one that the customer waits through. */
  wait: Pattern;
  /** Makes a duration one that the customer has, to act in or to use something. */
  window: Pattern;

  greeting: Pattern;
  hello: Pattern;
  thanksFor: Pattern;
  courtesy: Pattern;
  /** Says how something feels, anywhere in a clause. */
  feeling: Pattern;
  /** Opens a statement about the company, or by the agent on its behalf. */
  company: Pattern;
  /** Places a clause in the past. */
  past: Pattern;
  /** Something was done to someone or something, which may be a favour. */
  passive: Pattern;
  followUp: Pattern;
  /** Opens a second thing that the agent will do about a question. */
  chase: Pattern;
  /** Opens a noun phrase. */
  determiner: Pattern;
  firstPerson: Pattern;
  request: Pattern;
  question: Pattern;
  offer: Pattern;
  /** Opens a report on this customer's own account. */
  details: Pattern;
  /** The customer did something, which is theirs to know, whatever it was. */
  theirDeed: Pattern;
  /** Speaks of something still to come, which no report does. */
  ahead: Pattern;
  /** Gives a customer something, wherever it stands. */
  gift: Pattern;
  /** The things that policies are about. */
  policy: Pattern;
  /** Says what can, will or must happen. */
  promise: Pattern;
  /** The agent says that they have done something. */
  done: Pattern;
  /** Before an amount, it makes it one that both sides already know. */
  their: Pattern;
  /** Makes an amount what is left or due in this one case, and no rule: "3 days left". */
  tally: Pattern;
  /** After an amount, it shows that the amount is a payment in this case. */
  payment: Pattern;

  /** Opens a question about the customer's own account. */
  ownQuestion: Pattern;
  /** Opens a question about what is allowed. */
  ruleQuestion: Pattern;
  /** The words that make a question, and name no subject. */
  asking: Pattern;

  example: Pattern;
  /** Tells staff what to do, and states no rule. */
  staffOrder: Pattern;
  discretion: Pattern;
  mayChoose: Pattern;
  proposed: Pattern;
  deprecated: Pattern;
  effective: Pattern;
  supersedes: Pattern;
  by: Pattern;
  /** After a duration, it leads the event that starts it. */
  countedFrom: Pattern;
  /** Ends the words that name an event or a place. */
  eventEnd: Pattern;
  /** Names a delivery from the customer's side. */
  receipt: Pattern;

  /** Opens the words that say whom a rule is for. */
  scopeOpener: Pattern;
  only: Pattern;
  /** With `only`, it says who can have something. */
  offered: Pattern;
  /** Before a name, it makes the name a scope. */
  place: Pattern;
  /** What rules vary by: "plan", "region". */
  axis: Pattern;
  yes: Pattern;
  no: Pattern;
}

export interface Phrasebook {
  cues: Cues;
  /** First match. */
  asks: [Pattern, Wanted][];
  /** Several words that mean one. */
  phrases: [Pattern, word: string][];
  /** Words that support desks use for the same thing. */
  synonyms: string[];
  /** Endings that the stemmer leaves apart from the rest of their word, and what to put in their place. */
  endings: [RegExp, string][];
  /** Words too common to tell one subject from another. */
  lightWords: string;
  /** Words that promise nothing, however they are put together. Folded. */
  smallTalk: ReadonlySet<string>;
  /** Sets of variants that exclude each other. */
  variants: string[];
  /** Names the fact that picks a variant of something. */
  typeOf(noun: string): string;
  /** Words that narrow a rule to some goods or customers. */
  narrowing: string;
  /** More such words, for cases so unusual that the general rule may be assumed until someone names them. */
  unusual: string;
  /** The word that a sum of money implies. */
  price: string;
  /** Beside a value, these say no more than "has". */
  have: string;
  discount: string;
  delivery: string;
  /** Words for things in general, of which a reply may name a particular one. */
  general: string;
  /** The verbs of the cue `arrives`, and the nouns of the cue `axis`. */
  arrival: string;
  axes: string;
  /** The word for what is charged by a period: "monthly". */
  rates: Record<string, string>;
  /** Words that mean different things, though their concepts do not show it. */
  contrasts: [Pattern, Pattern][];
  not: string;
  /** Turns a plain statement into its opposite; first match. These see the text as written. */
  affirm: [RegExp, string][];
  negate: [RegExp, string][];
}

/** Alternatives, separated by commas or line breaks. */
export function anyOf(list: TemplateStringsArray, ...inserts: string[]): Pattern {
  return String.raw(list, ...inserts)
    .trim()
    .split(/,\s+|\s*\n\s*/)
    .join("|");
}
