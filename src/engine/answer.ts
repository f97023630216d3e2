export type Dimension = "duration" | "money" | "percent" | "count" | "size";

export type Bound = "exact" | "atMost" | "under" | "atLeast" | "over" | "range";

interface Worded {
  /** The answer as people should see it: "within 4 business days". */
  text: string;
}

export interface Quantity extends Worded {
  kind: "quantity";
  dimension: Dimension;
  /**
   * - duration: second, minute, hour, day, week, month, year, businessHour, businessDay.
   *   "Immediately" is 0 seconds, and "same day" is 0 days.
   * - money: an ISO 4217 code ("$" is USD), or "" when none is given. "Free" is 0.
   * - percent: "%".
   * - count: the thing counted, singular and lower case, or "".
   * - size: B, KB, MB, GB, TB, g, kg, oz, lb, mm, cm, m, km, in, ft, mi, ml, l.
   */
  unit: string;
  bound: Bound;
  /** The limit of a bound, or the low end of a range. */
  amount: number;
  /** The high end of a range. */
  upTo?: number;
  /** What a rate is counted by, singular and lower case, sorted and joined with "/": "month/user". */
  per?: string;
}

export interface YesNo extends Worded {
  kind: "yesNo";
  yes: boolean;
}

export interface Options extends Worded {
  kind: "options";
  options: string[];
  /** True when they are presented as the only ones. */
  whole: boolean;
}

export interface ClockTime extends Worded {
  kind: "time";
  /** Minutes after midnight. */
  minute: number;
  /** The end of a span, such as opening hours. */
  untilMinute?: number;
  /** An upper-case abbreviation, such as CET. */
  zone?: string;
}

export interface CalendarDate extends Worded {
  kind: "date";
  year?: number;
  month: number;
  day: number;
}

export interface Contact extends Worded {
  kind: "contact";
  /** An e-mail address, phone number or link, or the placeholder that masks one. */
  address: string;
}

export type Answer = Quantity | YesNo | Options | ClockTime | CalendarDate | Contact;

/** What an answer measures: a quantity's dimension, or else its kind. */
export function sortOf(answer: Answer): string {
  return answer.kind === "quantity" ? answer.dimension : answer.kind;
}
