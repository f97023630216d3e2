import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

type Reply = string | [status: number, body?: string | Uint8Array, headers?: Record<string, string>] | "lost";
export type Routes = Record<string, Reply | (() => Reply | Promise<Reply>)>;

export function page(title: string, content: string, menu: string[] = []) {
  const links = menu.map((to) => `<a href="${to}">Menu item</a>`).join("");
  return `<!doctype html><html><head><title>${title} | Help</title></head><body><nav>${links}</nav><main><h1>${title}</h1>${content}</main></body></html>`;
}

export const redirect = (location: string): Reply => [301, "", { location }];

export function sitemap(origin: string, paths: string[], lastmod = "") {
  const entry = (path: string) =>
    `<url><loc>${origin}${path}</loc>${lastmod && `<lastmod>${lastmod}</lastmod>`}</url>`;
  return `<?xml version="1.0"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths.map(entry).join("")}</urlset>`;
}

/** A website on loopback. It answers `routes`, which a test may change, and 304 for what has not changed. */
export async function startWebsite(routes: Routes = {}) {
  const requests: { path: string; status: number; at: number; headers: IncomingHttpHeaders }[] = [];
  let open = 0;
  const server = createServer(async ({ url: path = "", headers, socket }, response) => {
    site.mostAtOnce = Math.max(site.mostAtOnce, ++open);
    const at = Date.now();
    await sleep(site.delayMs);
    open--;
    const route = site.routes[path] ?? [404];
    const reply = typeof route === "function" ? await route() : route;
    if (reply === "lost") return socket.destroy();
    const [given, body = "", more = {}] = typeof reply === "string" ? [200, reply] : reply;
    const etag = `"${createHash("sha1").update(body).digest("hex")}"`;
    const status = given === 200 && headers["if-none-match"] === etag ? 304 : given;
    requests.push({ path, status, at, headers });
    response
      .writeHead(status, { "content-type": "text/html", etag, ...more })
      .end(status === 304 ? "" : body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const site = {
    port,
    host: `127.0.0.1:${port}`,
    url: `http://127.0.0.1:${port}`,
    routes,
    requests,
    delayMs: 0,
    mostAtOnce: 0,
    /** The paths asked for since the last call, or those of them that got this status. */
    take: (status?: number) =>
      requests
        .splice(0)
        .filter((request) => !status || request.status === status)
        .map(({ path }) => path)
        .sort(),
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
  return site;
}
