import { z } from "zod";
import { cached } from "../../util/expiring-cache.js";
import { Service } from "../service.js";

const CACHE_MS = 5 * 60_000;

export interface IntercomAccess {
  url: string;
  timeoutMs: number;
  token: string;
}

export interface IntercomApi {
  service: Service;
  /** The address of a page of this Intercom workspace, as teammates open it. */
  link(area: "inbox" | "apps", page: string): Promise<string>;
}

export const intercomId = z.union([z.string(), z.number()]).transform(String);

export function intercomApi({ url, timeoutMs, token }: IntercomAccess, patienceMs: number): IntercomApi {
  const service = new Service({
    label: "Intercom",
    url,
    timeoutMs,
    patienceMs,
    credentials: "INTERCOM_TOKEN",
    // The first version that has macros.
    headers: { "intercom-version": "2.16" },
    token: () => token,
  });
  const region = /^api\.(eu\.|au\.)intercom\.io$/.exec(new URL(url).host)?.[1] ?? "";
  const me = cached(CACHE_MS, () =>
    service.read("/me", z.object({ app: z.object({ id_code: z.string() }) })),
  );
  return {
    service,
    link: async (area, page) =>
      `https://app.${region}intercom.com/a/${area}/${(await me()).app.id_code}/${page}`,
  };
}
