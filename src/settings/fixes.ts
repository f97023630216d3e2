import type { Env } from "./env.js";

export interface FixesSettings {
  /** Without one, cards go to each doc's owner. */
  reviewChannel?: string;
  /** Whether the weekly digest is posted there. */
  digest: boolean;
}

export function readFixesSettings(env: Env): FixesSettings {
  const reviewChannel = env.text("SURESEND_REVIEW_CHANNEL");
  if (reviewChannel && !/^[CG][A-Z0-9]{2,}$/.test(reviewChannel)) {
    env.problem(
      "SURESEND_REVIEW_CHANNEL must be a channel's id, such as C0123ABCD. It is at the foot of the channel's details.",
    );
  }
  return { reviewChannel, digest: env.flag("SURESEND_DIGEST", true) };
}
