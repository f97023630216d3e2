import { detectLanguage } from "./languages.js";
import { SPEECH } from "./speech.js";

/** Whether a clause is worded as promises and offers are. It says nothing about what is promised. */
export function soundsLikePromise(clause: string): boolean {
  const speech = SPEECH[detectLanguage(clause) ?? "en"];
  return speech.has("promise", clause) || speech.has("gift", clause);
}
