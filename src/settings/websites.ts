import { isWebAddress, Site } from "../connectors/website/site.js";
import { InputError } from "../engine/input-error.js";
import type { Env } from "./env.js";

export interface WebsiteSettings {
  sites: Site[];
  /** Hosts, with their ports, that may be added in Slack though they are not public. */
  privateHosts: string[];
  timeoutMs: number;
}

export function readWebsiteSettings(env: Env, timeoutMs: number): WebsiteSettings {
  const docs = env.text("SURESEND_DOCS") ?? "";
  const given = [
    ...sitesIn(env, "SURESEND_DOCS", isWebAddress(docs) ? [docs] : []),
    ...sitesIn(env, "SURESEND_SITES", env.list("SURESEND_SITES")),
  ];
  const sites = [...new Map(given.map((site) => [site.name, site])).values()];
  for (const site of sites) {
    const outer = sites.find((other) => other.overlaps(site) && other.name.length < site.name.length);
    if (outer) env.problem(`SURESEND_SITES would read ${site.name} twice, as it is part of ${outer.name}.`);
  }
  const allowed = sitesIn(env, "SURESEND_PRIVATE_SITES", env.list("SURESEND_PRIVATE_SITES"));
  return { sites, privateHosts: allowed.map(({ url }) => url.host), timeoutMs };
}

function sitesIn(env: Env, name: string, addresses: string[]): Site[] {
  return addresses.flatMap((address) => {
    try {
      return new Site(address);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      env.problem(`${name} has a wrong address. ${error.message}`);
      return [];
    }
  });
}
