import { findToken } from "../../db/tokens.js";
import { type ExtensionDeps, serveExtension } from "../api/extension/routes.js";
import { type ApiDeps, serveApi } from "../api/http.js";
import { tokenChecker } from "../api/token-checker.js";
import { ROUTES_PATH } from "../extension/protocol.js";
import type { Core } from "../server/core.js";
import type { Allowance, DocReader } from "../workflows/ports.js";
import type { Replies } from "../workflows/replies/types.js";
import type { Fixes } from "./fixes.js";

interface ApiAreas {
  allowance: Allowance;
  docs: DocReader;
  replies: Replies;
  fixes: Fixes;
}

export function wireApi(core: Core, areas: ApiAreas): void {
  const { allowance, docs, replies } = areas;
  const extension: ExtensionDeps = {
    ...areas,
    db: core.db,
    log: core.log,
    directory: core.directory,
    now: () => core.now(),
    sendDirectMessage: async ({ workspace, id }, message) =>
      (await core.slackFor(workspace)).chat.postMessage({ channel: id, ...message, unfurl_links: false }),
  };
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
