import { z } from "zod";
import { ConnectorError } from "../connector.js";
import type { Service } from "../service.js";
import { zendeskId, zendeskList } from "./api.js";

/** The fields of a ticket that decide who may open it. */
export const ticketPlaceSchema = z.object({
  requester_id: zendeskId,
  assignee_id: zendeskId.nullish(),
  group_id: zendeskId.nullish(),
  organization_id: zendeskId.nullish(),
  brand_id: zendeskId.nullish(),
});

const userSchema = z.object({
  id: zendeskId,
  role: z.string(),
  custom_role_id: zendeskId.nullish(),
  restricted_agent: z.boolean().nullish(),
  ticket_restriction: z.string().nullish(),
  organization_id: zendeskId.nullish(),
});

const roleSchema = z.object({
  custom_role: z.object({ configuration: z.object({ ticket_access: z.string() }) }),
});

type TicketPlace = z.infer<typeof ticketPlaceSchema>;
type User = z.infer<typeof userSchema>;

/**
 * Whether Zendesk would let this agent open the ticket. SureSend's own credentials open them all.
 * Nothing is cached, so that a new limit applies at once.
 */
export async function mayOpen(service: Service, agent: string, ticket: TicketPlace): Promise<boolean> {
  const { user } = await service.read(`/api/v2/users/${agent}`, z.object({ user: userSchema }));
  if (user.role === "admin") return true;
  const ofRole = await roleAccess(service, user);
  // Only the plans that have custom roles limit agents by brand.
  if (ofRole && !(await isInBrand(service, user, ticket))) return false;
  return allows(ofRole ?? user.ticket_restriction ?? "all", service, user, ticket);
}

/** Undefined for an agent whose own record says it all. Plans without custom roles refuse to list them. */
async function roleAccess(service: Service, user: User): Promise<string | undefined> {
  if (!user.custom_role_id) return undefined;
  const found = await service.find(`/api/v2/custom_roles/${user.custom_role_id}`, roleSchema, {}, [403, 404]);
  if (found || user.ticket_restriction || user.restricted_agent === false) {
    return found?.custom_role.configuration.ticket_access;
  }
  throw new ConnectorError(
    "Zendesk would not say which tickets your role may open. An admin can let SureSend read custom roles.",
  );
}

/** Users and roles name the same limits differently. */
async function allows(access: string, service: Service, user: User, ticket: TicketPlace): Promise<boolean> {
  if (access === "all" || ticket.assignee_id === user.id) return true;
  switch (access) {
    case "groups":
    case "within-groups":
      return isInGroup(service, user, ticket);
    case "within-groups-and-public-groups":
      return (await isPublic(service, ticket)) || isInGroup(service, user, ticket);
    case "organization":
    case "within-organization":
      return !!user.organization_id && ticket.organization_id === user.organization_id;
    case "requested":
      return ticket.requester_id === user.id;
    default:
      return false;
  }
}

async function isPublic(service: Service, { group_id }: TicketPlace): Promise<boolean> {
  if (!group_id) return true;
  const schema = z.object({ group: z.object({ is_public: z.boolean() }) });
  return (await service.read(`/api/v2/groups/${group_id}`, schema)).group.is_public;
}

async function isInGroup(service: Service, user: User, { group_id }: TicketPlace): Promise<boolean> {
  if (!group_id) return false;
  const schema = z.object({ group_memberships: z.array(z.object({ group_id: zendeskId })) });
  const path = `/api/v2/users/${user.id}/group_memberships`;
  for await (const membership of zendeskList(service, path, schema, (page) => page.group_memberships)) {
    if (membership.group_id === group_id) return true;
  }
  return false;
}

async function isInBrand(service: Service, user: User, { brand_id }: TicketPlace): Promise<boolean> {
  if (!brand_id) return true;
  const schema = z.object({ brand_agents: z.array(z.object({ brand_id: zendeskId })) });
  const path = `/api/v2/users/${user.id}/brand_agents`;
  for await (const membership of zendeskList(service, path, schema, (page) => page.brand_agents)) {
    if (membership.brand_id === brand_id) return true;
  }
  return false;
}
