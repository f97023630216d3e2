import { weekStart } from "../../src/workflows/team/weeks.js";
import { DISPUTED, RIGHT, UNCOVERED, WRONG } from "../replies/fixture.js";

export const MACRO = "You can return an item within 60 days.";
const WEEK = 7 * 86_400_000;

/** Two agents' replies in the two weeks before this one, each made with the clicks that an agent would use. */
export async function makeKnownReplies({ fixture, as, check }) {
  const { test } = fixture;
  const press = async (card, label) => {
    await card.click(label);
    await test.settle();
  };
  async function override(draft, reason, role = "agent") {
    await (await check(draft, "Hold", { role })).click("Send anyway");
    await (await (await as(role).waitForModal("Reason")).fill({ Reason: reason })).submit();
    return as(role).waitFor("Approved");
  }
  async function edit(card, draft, verdict, role = "agent") {
    await card.click("Edit and recheck");
    await (await (await as(role).waitForModal("Draft reply")).fill({ "Draft reply": draft })).submit();
    return as(role).waitFor(verdict);
  }

  const back = Date.now() - weekStart(new Date(), 2).getTime() - WEEK / 2;
  test.advance(-back);
  // The first week: Maya's four, and a question, which is no reply.
  await check(RIGHT, "Good to send");
  await press(await check(MACRO, "Hold"), "Approve suggestion");
  await press(await override(WRONG, "=Goodwill <!channel>"), "Post in");
  await press(await check("The warranty lasts 12 days.", "Hold"), "False alarm");
  await check("? How long is the warranty?", "Your question");

  test.advance(WEEK);
  // The second week: Maya's three, and her colleague's five.
  await edit(await check(WRONG, "Hold"), `Hello! ${RIGHT}`, "Good to send");
  await override("The warranty lasts 500 days.", "Never sent");
  await check(UNCOVERED, "Double-check");
  await check(`Hi! ${MACRO}`, "Hold", { role: "agent2" });
  await press(await override(WRONG, "Agreed by phone", "agent2"), "Done");
  await edit(await override(WRONG, "Second thoughts", "agent2"), RIGHT, "Good to send", "agent2");
  await check(DISPUTED, "Ask first", { role: "agent2" });
  await check(`https://desk.example.com/tickets/1 ${RIGHT}`, "Couldn't check", { role: "agent2" });
  // Only the billing leads may know of this one.
  await check("A goodwill credit lasts 5 days.", "Hold", { role: "owner" });
  await test.settle();
  test.advance(back - WEEK);
}
