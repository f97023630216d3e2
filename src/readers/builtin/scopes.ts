import type { Condition } from "../../engine/reading.js";
import type { CustomerCase } from "./customer-case.js";
import { ANY_CASE, type Label, rivalsOf } from "./labels.js";
import type { Topic } from "./topic.js";

/** "Unsure" is unknown to us, though a person might well know: France may or may not be in "Zone 1". */
export interface Scope extends Omit<Condition, "state"> {
  state: Condition["state"] | "unsure";
  label: Label;
}

type Settled = Pick<Scope, "state" | "settledBy">;

/**
 * Settles labels for one topic. `all` are those of every rule that could be meant: when the case names one,
 * it rules out the others of that fact.
 */
export function scopeSettler(topic: Topic, all: Label[], known: CustomerCase): (label: Label) => Scope {
  const { speech } = known;
  const evidence = known.evidence.map((one) => ({
    ...one,
    settles: new Set(all.filter((label) => isNamed(label, one.affirmed)).map(({ fact }) => fact)),
  }));
  const sentence = new Set([...topic.sentence, ...topic.words]);

  function byCase(label: Label): Settled | undefined {
    for (const { source, text, affirmed, denied, settles } of evidence) {
      const isOther = rivalsOf(label, speech).some((word) => affirmed.has(word));
      const settledBy = { source, text };
      if (isNamed(label, affirmed)) return isOther ? { state: "unsure" } : { state: "met", settledBy };
      if (isOther || isNamed(label, denied) || (label.fact !== ANY_CASE && settles.has(label.fact)))
        return { state: "notMet", settledBy };
    }
    return undefined;
  }

  function byWords(label: Label): Settled {
    const settled = byCase(label);
    // A reply on a variant that this customer lacks may be a comparison, or a mistake.
    if (isNamed(label, sentence))
      return settled?.state === "notMet" && settled.settledBy?.source === "facts"
        ? { state: "unsure" }
        : { state: "met", settledBy: { source: "reply", text: label.needs } };
    const isGiven = speech.concepts(label.fact).some((word) => known.factNames.includes(word));
    return settled ?? { state: label.askable && !isGiven && !known.namesSomething ? "unknown" : "unsure" };
  }

  return (label) => ({ kind: "scope", fact: label.fact, needs: label.needs, label, ...byWords(label) });
}

function isNamed({ options }: Label, said: ReadonlySet<string>): boolean {
  return options.some((option) => option.every((word) => said.has(word)));
}
