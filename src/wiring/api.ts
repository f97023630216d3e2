import { findToken } from "../../db/tokens.js";
import { type ExtensionDeps, serveExtension } from "../api/extension/routes.js";
import { type ApiDeps, serveApi } from "../api/http.js";
import { tokenChecker } from "../api/token-checker.js";
import { ROUTES_PATH } from "../extension/protocol.js";
import type { Core } from "../server/core.js";
import type { Allowance, DocReader } from "../workflows/ports.js";
import type { Replies } from "../workflows/replies/types.js";

export function wireApi(
  core: Core,
  { allowance, docs, replies }: { allowance: Allowance; docs: DocReader; replies: Replies },
): void {
  const { db, log, directory } = core;
  const extension: ExtensionDeps = { db, log, directory, docs, replies, now: () => core.now() };
  // Before "/api/*", since the first route that fits is taken.
  core.route("*", `${ROUTES_PATH}*`, (request, response) => serveExtension(request, response, extension));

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
