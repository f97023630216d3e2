import { expect, it } from "vitest";
import { checkCard } from "../../../blocks/replies/check-card.js";
import { markedDraft } from "../../../blocks/replies/marked-draft.js";
import { printResult } from "../../../src/cli/print-result.js";
import { makeReader } from "../../../src/readers/make-reader.js";
import { checkReply } from "../../../src/workflows/check/check.js";
import { libraryOf, NOW } from "../../check/fixture.js";

const library = libraryOf({
  "hire.md": `# Hire

If the frame is bent, the repair takes 2 weeks.

A lost lock costs $40. A lost key costs $15.`,
});
const check = async (draft) =>
  (await checkReply({ ...NOW, draft }, { library, reader: makeReader() })).result;
const cardOf = (result) =>
  JSON.stringify(checkCard({ kind: "checked", id: "1", result, customer: "", facts: {}, ticket: null }));

const UNDECIDED = ["tandem", "trailer", "scooter", "unicycle", "rickshaw", "tricycle", "sidecar"]
  .map((thing) => `The deposit for the ${thing} is returned at the front desk of the shop.`)
  .join(" ");

it("does not say that no doc backs what the closest rule says, and prints that rule", async () => {
  expect(printResult(await check("The repair takes 2 weeks."))).toContain(
    `Double-check: Couldn't confirm “2 weeks”; compare it with the closest rule.

  Closest rule: hire.md:3
  > If the frame is bent, the repair takes 2 weeks.

Read by`,
  );
});

it("keeps the real faults of a long reply in view, and gathers the undecided in one line", async () => {
  const result = await check(`${UNDECIDED} A lost lock costs $30. A lost key costs $10.`);
  const card = cardOf(result);
  expect(card).toMatch(/Also: The reply says “\$10”[^\n]*Also: Couldn't confirm “[^”]*”, “[^”]*” and 5 more/);
  expect(card).toMatch(/Still to check: “[^”]*”, “[^”]*” and 5 more/);
  expect(markedDraft(result, 400).flatMap(({ text, style }) => (style?.code ? text : []))).toEqual([
    "$30",
    "$10",
  ]);
});

it("does not single out the greeting of a reply that it cannot read at all", async () => {
  const result = await check(
    "Hallo Jonas,\n\nEin Schloss kostet 40 € und wird von uns mit der Post geschickt.",
  );
  expect(result.headline).toBe("Couldn't check any of this reply against your docs.");
  expect(markedDraft(result, 3000).filter(({ style }) => style?.code)).toEqual([]);
});

const APOLOGY = "Thanks for getting in touch, and I'm really sorry to have kept you waiting.";

it("leads with a statement that has a figure, and not with an apology that it could not place", async () => {
  expect((await check(`${APOLOGY} The repair takes 2 weeks.`)).headline).toContain("2 weeks");
});

it("leads with a password, and not with what no doc covers", async () => {
  expect(await check(`${APOLOGY} Your password is Tr0ub4dor&3. The repair takes 2 weeks.`)).toMatchObject({
    verdict: "CAUTION",
    reason: "SENSITIVE_DATA",
  });
});
