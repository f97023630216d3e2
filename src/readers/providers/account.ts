import { ModelUnavailable } from "../model/model.js";
import type { ProviderFault, ProviderSettings } from "./provider.js";

export interface CallReport {
  provider: ProviderSettings;
  fault?: ProviderFault;
  tokens: number;
  milliseconds: number;
}

/** Whose calls these are: their cache, their budget, and who hears of trouble. */
export interface Account {
  /** Calls in flight are shared only within one scope. */
  scope: string;
  /** The saved answers among these keys. */
  recall(keys: string[]): Promise<Map<string, string>>;
  /** Saves an answer unless the key has one, and returns the one that stands. */
  remember(key: string, provider: ProviderSettings, answer: string): Promise<string>;
  /**
   * Charges a high estimate before a call, so that a crash leaves it counted. Returns the step that
   * corrects the charge. Rejects with OverBudget.
   */
  charge(tokens: number): Promise<(spent: number) => Promise<void>>;
  report(call: CallReport): void;
}

export class OverBudget extends ModelUnavailable {}

/** No cache and no budget: the command line and the library spend their user's own key. */
export const OPEN_ACCOUNT: Account = {
  scope: "",
  recall: async () => new Map(),
  remember: async (_key, _provider, answer) => answer,
  charge: async () => async () => {},
  report: () => {},
};
