import { findToken } from "../../db/tokens.js";
import { type ApiDeps, serveApi } from "../api/http.js";
import { tokenChecker } from "../api/token-checker.js";
import type { Core } from "../server/core.js";
import type { Allowance, DocReader } from "../workflows/ports.js";
import type { Replies } from "../workflows/replies/types.js";

export function wireApi(
  core: Core,
  { allowance, docs, replies }: { allowance: Allowance; docs: DocReader; replies: Replies },
): void {
  const deps: ApiDeps = {
    log: core.log,
    // Looked up on every request, so that a revoked token stops at once on every replica.
    async checkerFor(secret) {
      const token = await findToken(core.db, secret);
      return token && tokenChecker(token, { replies, docStore: docs, allowance, now: () => core.now() });
    },
  };
  for (const path of ["/api/*", "/mcp"]) {
    core.route("*", path, (request, response) => serveApi(request, response, deps));
  }
}
