import type { z } from "zod";

export interface Prompt<T> {
  /** Names the schema to the provider. */
  name: string;
  system: string;
  user: string;
  schema: z.ZodType<T>;
  /** How many sentences it asks about, which is what the answer grows with. */
  sentences?: number;
  /** Output that fits the schema but fails this is invalid too, and is never cached. */
  usable?: (value: T) => boolean;
}

export interface ModelAnswer<T> {
  value: T;
  provider: string;
  model: string;
}

/** The providers as one check sees them: its calls share a deadline, a cache and a budget. */
export interface Model {
  /** Rejects with ModelUnavailable, and nothing else. */
  ask<T>(prompt: Prompt<T>): Promise<ModelAnswer<T>>;
}

/** No provider could answer. The message is for the agent: why, and when it lifts if that is known. */
export class ModelUnavailable extends Error {
  override name = "ModelUnavailable";
}
