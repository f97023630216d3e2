import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { build } from "esbuild";

const PAGE = `<!doctype html><meta charset="utf-8"><body style="margin: 300px 40px 0; width: 640px">
<div id="editor"></div><button onclick="window.sent = readModel()">Send</button>
<style>.box { box-sizing: border-box; width: 640px; min-height: 140px; border: 1px solid; white-space: pre-wrap }</style>
<script src="/editors.js"></script>`;

/** Serves real editors, under a policy that allows no frames, as a careful help desk's would. */
export async function startEditors() {
  const { outputFiles } = await build({
    entryPoints: ["test/extension/editors.js"],
    bundle: true,
    write: false,
    minify: true,
  });
  const server = createServer(({ url }, response) => {
    const isScript = url === "/editors.js";
    response.writeHead(200, {
      "content-type": isScript ? "text/javascript" : "text/html",
      "content-security-policy": "default-src 'self' 'unsafe-inline'; frame-src 'none'",
    });
    response.end(isScript ? outputFiles[0].contents : PAGE);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    pageWith: (editor, draft) => `${url}/?${new URLSearchParams({ editor, draft })}`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
