import { z } from "zod";

const dimensionSchema = z.enum(["duration", "money", "percent", "count", "size"]);
export type Dimension = z.infer<typeof dimensionSchema>;

const boundSchema = z.enum(["exact", "atMost", "under", "atLeast", "over", "range"]);
export type Bound = z.infer<typeof boundSchema>;

/** JSON writes a number that could not be read, or is too large, as null. */
export const jsonNumberSchema = z.union([z.number(), z.null().transform(() => Number.NaN)]);

const wordedSchema = z.object({
  /** The answer as people should see it: "within 4 business days". */
  text: z.string(),
});

const quantitySchema = wordedSchema.extend({
  kind: z.literal("quantity"),
  dimension: dimensionSchema,
  /**
   * - duration: second, minute, hour, day, week, month, year, businessHour, businessDay.
   *   "Immediately" is 0 seconds, and "same day" is 0 days.
   * - money: an ISO 4217 code ("$" is USD), or "" when none is given. "Free" is 0.
   * - percent: "%".
   * - count: the thing counted, singular and lower case, or "".
   * - size: B, KB, MB, GB, TB, g, kg, oz, lb, mm, cm, m, km, in, ft, mi, ml, l.
   */
  unit: z.string(),
  bound: boundSchema,
  /** The limit of a bound, or the low end of a range. */
  amount: jsonNumberSchema,
  /** The high end of a range. */
  upTo: jsonNumberSchema.optional(),
  /** What a rate is counted by, singular and lower case, sorted and joined with "/": "month/user". */
  per: z.string().optional(),
});
export type Quantity = z.infer<typeof quantitySchema>;

const yesNoSchema = wordedSchema.extend({
  kind: z.literal("yesNo"),
  yes: z.boolean(),
});
export type YesNo = z.infer<typeof yesNoSchema>;

const optionsSchema = wordedSchema.extend({
  kind: z.literal("options"),
  options: z.array(z.string()),
  /** True when they are presented as the only ones. */
  whole: z.boolean(),
});
export type Options = z.infer<typeof optionsSchema>;

const clockTimeSchema = wordedSchema.extend({
  kind: z.literal("time"),
  /** Minutes after midnight. */
  minute: jsonNumberSchema,
  /** The end of a span, such as opening hours. */
  untilMinute: jsonNumberSchema.optional(),
  /** An upper-case abbreviation, such as CET. */
  zone: z.string().optional(),
});
export type ClockTime = z.infer<typeof clockTimeSchema>;

const calendarDateSchema = wordedSchema.extend({
  kind: z.literal("date"),
  year: jsonNumberSchema.optional(),
  month: jsonNumberSchema,
  day: jsonNumberSchema,
});
export type CalendarDate = z.infer<typeof calendarDateSchema>;

const contactSchema = wordedSchema.extend({
  kind: z.literal("contact"),
  /** An e-mail address, phone number or link, or the placeholder that masks one. */
  address: z.string(),
});
export type Contact = z.infer<typeof contactSchema>;

export const answerSchema = z.discriminatedUnion("kind", [
  quantitySchema,
  yesNoSchema,
  optionsSchema,
  clockTimeSchema,
  calendarDateSchema,
  contactSchema,
]);
export type Answer = z.infer<typeof answerSchema>;

/** What an answer measures: a quantity's dimension, or else its kind. */
export function sortOf(answer: Answer): string {
  return answer.kind === "quantity" ? answer.dimension : answer.kind;
}

export type Comparison = "same" | "maybe" | "differs";
