import { z } from "zod";

const converted = new WeakMap<z.ZodType, object>();

/** In the keywords that every provider knows: Gemini has no `const`. */
export function jsonSchemaOf(schema: z.ZodType): object {
  const known = converted.get(schema);
  if (known) return known;
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    override: ({ jsonSchema }) => {
      if (jsonSchema.const === undefined) return;
      jsonSchema.enum = [jsonSchema.const];
      delete jsonSchema.const;
    },
  });
  converted.set(schema, json);
  return json;
}
