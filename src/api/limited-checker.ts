import { RateLimited } from "../workflows/allowance.js";
import type { Checker } from "./checker.js";

const MINUTE = 60_000;

/** The rate limit for a process with no database, so that an agent in a loop cannot run up a bill. */
export function limitedChecker(checker: Checker, perMinute: number): Checker {
  let window = { calls: 0, ends: 0 };
  const counted =
    <Given, Answer>(call: (given: Given) => Promise<Answer>) =>
    async (given: Given): Promise<Answer> => {
      if (window.ends <= Date.now()) window = { calls: 0, ends: Date.now() + MINUTE };
      if (++window.calls > perMinute) throw new RateLimited(new Date(window.ends));
      return call(given);
    };
  return {
    check: counted(checker.check),
    fix: counted(checker.fix),
    ask: counted(checker.ask),
    doc: counted(checker.doc),
  };
}
