import { z } from "zod";
import { ConnectorError, PATIENCE } from "../connector.js";
import { Service, type ServiceCall } from "../service.js";

interface OAuthClient {
  clientId: string;
  clientSecret: string;
  /** What to ask for, in place of the usual. */
  scope?: string;
}

export interface ZendeskAccess {
  url: string;
  timeoutMs: number;
  auth: { token: string } | OAuthClient;
}

const CLIENT_SETTINGS = "ZENDESK_CLIENT_ID and ZENDESK_CLIENT_SECRET";
/** An admin can narrow a client, which then refuses any other scope. The last can check, but not send. */
const USUAL_SCOPES = ["read tickets:write", "read write", "read"];

export const zendeskId = z.number().transform(String);

/** The API for people who are waiting, and for syncs. They share one token. */
export function zendeskServices(access: ZendeskAccess): Record<keyof typeof PATIENCE, Service> {
  const { url, timeoutMs, auth } = access;
  const credentials = "token" in auth ? "ZENDESK_TOKEN" : CLIENT_SETTINGS;
  const common = { label: "Zendesk", url, timeoutMs, credentials };
  const token =
    "token" in auth
      ? () => auth.token
      : clientTokens(new Service({ ...common, patienceMs: PATIENCE.person }), auth);
  return {
    person: new Service({ ...common, token, patienceMs: PATIENCE.person }),
    sync: new Service({ ...common, token, patienceMs: PATIENCE.sync }),
  };
}

/** The client-credentials grant has no refresh token, so replicas have nothing to share or to race for. */
function clientTokens(service: Service, client: OAuthClient): (refused?: string) => Promise<string> {
  let token: string | undefined;
  let asking: Promise<string> | undefined;
  const ask = async (): Promise<string> => {
    try {
      token = await grantedToken(service, client);
      return token;
    } catch (error) {
      // Plain, so that nobody takes this call's status or doubt for that of the call that needed a token.
      throw new ConnectorError((error as Error).message);
    } finally {
      asking = undefined;
    }
  };
  return async (refused) => {
    if (token && token !== refused) return token;
    asking ??= ask();
    return asking;
  };
}

async function grantedToken(service: Service, client: OAuthClient): Promise<string> {
  const grant = z.object({ access_token: z.string() });
  for (const scope of client.scope ? [client.scope] : USUAL_SCOPES) {
    const body = {
      grant_type: "client_credentials",
      client_id: client.clientId,
      client_secret: client.clientSecret,
      scope,
    };
    const granted = await service.find("/oauth/tokens", grant, { method: "POST", body }, [400]);
    if (granted) return granted.access_token;
  }
  throw new ConnectorError(
    `Zendesk gave no token. An admin can check ${CLIENT_SETTINGS}, and set ZENDESK_SCOPES to what the client allows.`,
  );
}

const pagingSchema = z.object({ has_more: z.boolean(), after_cursor: z.string().nullish() });

/** Every item of a list. It pages by cursor, so that no address in an answer is ever fetched. */
export function zendeskList<Page, Item>(
  service: Service,
  path: string,
  schema: z.ZodType<Page>,
  itemsOf: (page: Page) => Item[],
  query: ServiceCall["query"] = {},
): AsyncGenerator<Item> {
  const paged = z.intersection(schema, z.object({ meta: pagingSchema }));
  return service.pages(async (cursor) => {
    const page = await service.read(path, paged, {
      query: { ...query, "page[size]": 100, "page[after]": cursor },
    });
    const next = page.meta.has_more ? page.meta.after_cursor : undefined;
    if (page.meta.has_more && !next) throw service.incomplete();
    return { items: itemsOf(page), next: next ?? undefined };
  });
}
