import { customType } from "drizzle-orm/pg-core";
import type { z } from "zod";

/** Reads stored JSON, as text or already parsed. Fields that the schema does not know are left out. */
export function decodeStored<T>(what: string, schema: z.ZodType<T>, stored: unknown): T {
  const decoded = schema.safeParse(typeof stored === "string" ? JSON.parse(stored) : stored);
  if (decoded.success) return decoded.data;
  // Only the fields are named, since their values may be someone's words.
  const fields = decoded.error.issues.map(({ path }) => path.join(".")).filter(Boolean);
  const where = fields.length > 0 ? ` (${fields.join(", ")})` : "";
  throw new Error(`The stored ${what} is not in a form that this version can read${where}.`);
}

/** A column whose values are decoded by `schema` whenever they are read. */
export function jsonColumn<T>(name: string, schema: z.ZodType<T>, type: "json" | "jsonb" = "json") {
  return customType<{ data: T; driverData: unknown }>({
    dataType: () => type,
    toDriver: (value) => JSON.stringify(value),
    fromDriver: (stored) => decodeStored(name, schema, stored),
  })(name);
}
