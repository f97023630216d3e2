import { z } from "zod";
import { cached } from "../../util/expiring-cache.js";
import type { Service } from "../service.js";
import type { TicketField } from "../ticket-facts.js";
import { zendeskId, zendeskList } from "./api.js";

const CACHE_MS = 5 * 60_000;

export const ticketValuesSchema = z.object({
  type: z.string().nullish(),
  priority: z.string().nullish(),
  tags: z.array(z.string()).default([]),
  custom_fields: z.array(z.object({ id: zendeskId, value: z.unknown() })).default([]),
});

const fieldSchema = z.object({
  id: zendeskId,
  type: z.string(),
  title: z.string(),
  custom_field_options: z.array(z.object({ name: z.string(), value: z.string() })).nullish(),
});

const ON_REQUEST = ["textarea", "partialcreditcard", "lookup"];

/** A ticket holds only ids and tags; this gives its fields the words that agents see. */
export function fieldNamer(
  service: Service,
): (ticket: z.infer<typeof ticketValuesSchema>) => Promise<TicketField[]> {
  const definitions = cached(CACHE_MS, async () => {
    const schema = z.object({ ticket_fields: z.array(fieldSchema) });
    const byId = new Map<string, z.infer<typeof fieldSchema>>();
    for await (const field of zendeskList(service, "/api/v2/ticket_fields", schema, (p) => p.ticket_fields)) {
      byId.set(field.id, field);
    }
    return byId;
  });

  return async (ticket) => {
    const known = await definitions();
    const custom = ticket.custom_fields.map(({ id, value }): TicketField => {
      const field = known.get(id);
      const label = (tag: unknown): unknown =>
        field?.custom_field_options?.find((option) => option.value === tag)?.name ?? tag;
      return {
        id,
        name: field?.title ?? id,
        value: Array.isArray(value) ? value.map(label) : label(value),
        onRequest: !field || ON_REQUEST.includes(field.type),
      };
    });
    const standard = (["type", "priority", "tags"] as const).map((name) => ({
      name,
      value: ticket[name],
      onRequest: true,
    }));
    return [...custom, ...standard];
  };
}
