import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { buildConnector } from "undici";
import { ConnectorError } from "../connector.js";

/** Which machines a crawl may connect to. */
export interface Network {
  resolve(host: string): Promise<LookupAddress[]>;
  allows(ip: string): boolean;
}

const resolve: Network["resolve"] = (host) => lookup(host, { all: true });

/** For an address from whoever runs the server. */
export const ANY_NETWORK: Network = { resolve, allows: () => true };

/** For an address that was entered in Slack. */
export const PUBLIC_NETWORK: Network = { resolve, allows: isPublic };

export class NotPublicError extends ConnectorError {
  constructor(host: string) {
    super(
      `${host} is not a public address. Whoever runs SureSend's server can allow it in SURESEND_PRIVATE_SITES.`,
    );
  }
}

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** False for private, loopback, link-local and reserved addresses, and for IPv6 forms that carry one. */
export function isPublic(ip: string): boolean {
  if (!isIP(ip) || !ipaddr.isValid(ip)) return false;
  const address = ipaddr.process(ip);
  return address.range() === "unicast" && (address.kind() === "ipv4" || address.match(GLOBAL_IPV6));
}

/** @throws NotPublicError when any of the host's addresses is not allowed. */
export async function allowedAddresses(network: Network, host: string): Promise<LookupAddress[]> {
  const addresses = isIP(host) ? [{ address: host, family: isIP(host) }] : await network.resolve(host);
  if (addresses.length > 0 && addresses.every(({ address }) => network.allows(address))) return addresses;
  throw new NotPublicError(host);
}

/** Each socket is given the very addresses that were checked, so a name cannot resolve otherwise in between. */
export function guardedConnector(network: Network): buildConnector.connector {
  return (options, done) => {
    allowedAddresses(network, options.hostname)
      .then((addresses) => {
        const checked: LookupFunction = (_, { all }, give) =>
          give(null, all ? addresses : (addresses[0]?.address ?? ""), addresses[0]?.family);
        buildConnector({ lookup: checked, autoSelectFamily: true })(options, done);
      })
      .catch((error: Error) => done(error, null));
  };
}
