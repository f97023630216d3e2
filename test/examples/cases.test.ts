import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { packaged } from "../../db/package-root.js";
import { parseCommand } from "../../handlers/replies/typed-words.js";
import { readSamples } from "../../src/sandbox/samples.js";
import { folderChecker } from "../../src/wiring/folder-checker.js";

const checker = folderChecker(packaged("examples/docs"), [], {});
const cases = readFileSync(packaged("examples/cases.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

it.each(cases)(
  "$id is $expect: $why",
  async ({ draft, customer, facts, evidence, suggestionHas, ...label }) => {
    const result = await checker.check({ reply: draft, customer, facts });

    // The built-in reader may leave these to a person, but must not get them wrong.
    const accepted = label.tags.includes("needs-model") ? [label.expect, "CAUTION"] : [label.expect];
    expect(accepted, result.headline).toContain(result.verdict);
    if (result.verdict !== "HOLD") return;
    const { path, line } = result.claims.find((claim) => claim.verdict === "HOLD").governing;
    expect(evidence).toContainEqual({ doc: path, line });
    if (suggestionHas)
      expect(suggestionHas.filter((words) => result.suggestion?.text.includes(words))).not.toEqual([]);
  },
);

const { drafts } = await readSamples(packaged("examples/samples.json"));

it.each(drafts)("the try-out page's sample is $expect: $title", async (sample) => {
  const { text, facts } = parseCommand(sample.text, () => false);
  const result = await checker.check({ reply: text, facts });

  expect(result.verdict, result.headline).toBe(sample.expect);
  // A new user's first card should hold no stray doubt, such as one about the greeting.
  if (sample.expect === "HOLD") expect(result.suggestion?.verdict).toBe("ALLOW");
});
