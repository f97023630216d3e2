import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { packaged } from "../../db/package-root.js";

/** The bot scopes that manifest.yml asks for. */
export function manifestScopes(): string[] {
  return parse(readFileSync(packaged("manifest.yml"), "utf8")).oauth_config.scopes.bot;
}
