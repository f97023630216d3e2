import { findToken } from "../../db/tokens.js";
import { type ApiParts, serveApi } from "../api/http.js";
import { tokenChecker } from "../api/token-checker.js";
import type { Desk } from "../workflows/desk-types.js";
import type { Allowance, Shelf } from "../workflows/ports.js";
import type { Core } from "./core.js";

export function wireApi(
  core: Core,
  { allowance, docs, desk }: { allowance: Allowance; docs: Shelf; desk: Desk },
): void {
  const parts: ApiParts = {
    log: core.log,
    // Looked up on every request, so that a revoked token stops at once on every replica.
    async checkerFor(secret) {
      const token = await findToken(core.db, secret);
      return token && tokenChecker(token, { desk, shelf: docs, allowance, now: () => core.now() });
    },
  };
  for (const path of ["/api/*", "/mcp"]) {
    core.route("*", path, (request, response) => serveApi(request, response, parts));
  }
}
