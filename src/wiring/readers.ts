import { makeReader } from "../readers/make-reader.js";
import type { Account } from "../readers/providers/account.js";
import { type ChainSettings, ProviderChain } from "../readers/providers/chain.js";
import type { Reader } from "../readers/reader.js";

/** Call the result once per check: each reader has its own deadline. With no account nothing is stored. */
export function readerSupply(settings: ChainSettings, now?: () => number): (account?: Account) => Reader {
  if (settings.providers.length === 0) return () => makeReader();
  const chain = new ProviderChain(settings, now);
  return (account) => makeReader(chain.modelFor(account));
}
