import { byId } from "../dom.js";

const customer = byId<HTMLTextAreaElement>("customer");
const facts = byId<HTMLTextAreaElement>("facts");

/** What the agent has added about the case. A line that cannot be read is a problem, never skipped. */
export function readCase(): { customer?: string; facts: Record<string, string> } | { problem: string } {
  const pairs: [string, string][] = [];
  for (const line of facts.value.split("\n").filter((text) => text.trim())) {
    const [, name, value] = /^\s*([^:=\s][^:=]*?)\s*[:=]\s*(\S.*)$/.exec(line) ?? [];
    if (!name || !value) {
      byId<HTMLDetailsElement>("case").open = true;
      return { problem: `Write each fact as name: value. “${line.trim()}” is not.` };
    }
    pairs.push([name, value.trim()]);
  }
  return { customer: customer.value.trim() || undefined, facts: Object.fromEntries(pairs) };
}

/** It goes where the agent can see and change it. */
export function addFact(name: string, value: string): void {
  facts.value = `${facts.value.trimEnd()}\n${name}: ${value}`.trimStart();
}
