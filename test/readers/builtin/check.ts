import { parseDoc } from "../../../src/docs/parse.js";
import { splitDoc } from "../../../src/docs/passages.js";
import { judge, settle } from "../../../src/engine/judge.js";
import { readBuiltIn } from "../../../src/readers/builtin/read.js";

/** The built-in reader and the rules, over every passage of these docs. */
export function checkerOf(texts) {
  const docs = Object.entries(texts).map(([path, text]) => parseDoc(path, text));
  const passages = docs.flatMap(splitDoc);
  const context = { docs: new Map(docs.map(({ path, meta }) => [path, meta])), at: new Date("2027-03-01") };
  const read = (reply, { customer = "", facts = {} } = {}) =>
    readBuiltIn({ reply, customer, facts, passages });
  return {
    read,
    check: (reply, about) => judge(read(reply, about), context),
    ask: (customer, facts) => settle(read("", { customer, facts }).unanswered[0], context),
  };
}
