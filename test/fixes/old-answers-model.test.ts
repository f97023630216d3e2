import { afterAll, expect, test } from "vitest";
import { startModelServer } from "../support/model-server.js";
import { doc, useReplies } from "./fixture.js";

/** The doc line that the model says backs the reply. */
let backing = "";
const model = await startModelServer(({ user }) => {
  const line = user.split("\n").find((one) => /^D\d/.test(one) && one.includes(backing));
  const empty = { chat: [], claims: [], not_found: [], warnings: [], unanswered: [], to_checker: [] };
  return { json: { ...empty, backed: [[1, Number.parseInt(line.slice(1), 10)]] } };
});
afterAll(() => model.stop());

const replies = useReplies(() => ({ env: model.env() }));
const [GAVE, MAY] = ["gave", "may have given"].map(
  (verb) => `1 reply approved in the last 30 days ${verb} the old answer`,
);

test.each([
  ["Vouchers", "Vouchers are not transferable.", ["not ", ""], "You can't transfer vouchers.", GAVE],
  ["Tandems", "A tandem is held for 6 days.", ["6", "8"], "We keep the tandem for 6 days.", GAVE],
  ["Racks", "Racks come with the Gold plan.", ["Gold", "Plus"], "You get racks on the Gold plan.", GAVE],
  ["Helmets", "A helmet can be returned for 6 days.", ["6", "2"], "You can still return the helmet.", MAY],
  ["Locks", "A lock costs $6 for 2 days.", ["6", "8"], "You can have a lock for 2 days.", "No reply"],
])(
  "a sentence that a model called backed is found again: %s",
  async (name, rule, [was, now], draft, line) => {
    backing = rule;
    await replies.write({ [`${name}.md`]: doc(name, rule) });
    await (await replies.check(draft, "Good to send")).click("Approve draft");
    await replies.as("agent").waitFor("Approved");
    await replies.write({ [`${name}.md`]: doc(name, rule.replace(was, now)) });
    expect(replies.cards().at(-1).text).toContain(line);
  },
);
