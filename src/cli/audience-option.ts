import { Option } from "commander";

/** Repeatable, and takes `a,b` and `@a` as people write them. */
export function audienceOption(): Option {
  return new Option("--audience <group>", "also see the docs that are restricted to this group").argParser(
    (given: string, groups: string[] = []) =>
      [...groups, ...given.split(",").map((group) => group.trim().replace(/^@/, ""))].filter(Boolean),
  );
}
