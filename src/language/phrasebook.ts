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
  /** May be an object as well as a subject. */
  pronoun: Pattern;
  /** Opens words that lean on the clause after them: "once", "for". */
  leadIn: Pattern;
  /** Opens a clause with no meaning of its own. */
  filler: Pattern;
  negation: Pattern;
  /** Words that deny by themselves: "ineligible". */
  denial: Pattern;
  /** Before a value under a negation, it leaves the rule as it is: "not until 30 days". */
  deadline: Pattern;
  condition: Pattern;
  /** A condition that need not come true. */
  if: Pattern;
  /** Limits a rule, so that it is more than a plain yes or no. */
  restriction: Pattern;
  onlyIf: Pattern;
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
  /** Opens vague timing that stands as a noun. */
  vagueAmount: Pattern;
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
  courtesy: Pattern;
  /** Says how something feels, anywhere in a clause. */
  feeling: Pattern;
  /** Tells the customer not to worry or hurry, or that all is as it should be. */
  reassurance: Pattern;
  /** Opens a tip that gives the customer nothing. */
  advice: Pattern;
  /** Opens what follows from the clause before. */
  so: Pattern;
  /** Opens a statement about the company, or by the agent on its behalf. */
  company: Pattern;
  /** Places a clause in the past. */
  past: Pattern;
  /** Something was done to someone or something, which may be a favour. */
  passive: Pattern;
  /** Opens a past deed of the subject before it: "has had". */
  goesOn: Pattern;
  /** Introduces a list, and says nothing of its own. */
  heralds: Pattern;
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
  /** The agent says that they have done, or will do, something. */
  done: Pattern;
  willDo: Pattern;
  /** Says that something holds for this customer: "as you are on". */
  yours: Pattern;
  /** Before an amount, it makes it one that both sides already know. */
  their: Pattern;
  /** Makes an amount what is left or due in this one case, and no rule: "3 days left". */
  tally: Pattern;
  /** Make an amount only the edge of what is allowed. */
  minimum: Pattern;
  maximum: Pattern;
  /** After an amount, it shows that the amount is a payment in this case. */
  payment: Pattern;

  /** Opens a question about the customer's own account. */
  ownQuestion: Pattern;
  /** Opens a question about what is allowed. */
  ruleQuestion: Pattern;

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
  /** Says that something is allowed. */
  allows: Pattern;
  /** After a duration, it leads the event that starts it. */
  countedFrom: Pattern;

  /** Opens the words that say whom a rule is for. */
  scopeOpener: Pattern;
  only: Pattern;
  /** Opens a scope and nothing else. */
  for: Pattern;
  /** Before a name, it makes the name a scope. */
  place: Pattern;
  /** Names that are days or months. */
  calendar: Pattern;
  /** What rules vary by: "plan", "region". */
  axis: Pattern;
  /** Heads a column of different subjects, which are no variants of one rule: "step". */
  subjects: Pattern;
  /** Whom a named variant is sold to: "members". */
  holders: Pattern;
  /** Opens what a company does, after its name. */
  acts: Pattern;
  /** Names whatever the other variants leave: "other". */
  rest: Pattern;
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
  /** Turns a plain statement into its opposite; first match. These see the text as written. */
  affirm: [RegExp, string][];
  negate: [RegExp, string][];
  /** Leads a duration that has no bound word: "in". */
  inTime: string;
}

/** Alternatives, separated by commas or line breaks. */
export function anyOf(list: TemplateStringsArray, ...inserts: string[]): Pattern {
  return String.raw(list, ...inserts)
    .trim()
    .split(/,\s+|\s*\n\s*/)
    .join("|");
}
