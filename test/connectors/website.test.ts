import { gzipSync } from "node:zlib";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { ConnectorError } from "../../src/connectors/connector.js";
import { CRAWL_LIMITS } from "../../src/connectors/website/limits.js";
import { Site } from "../../src/connectors/website/site.js";
import { website } from "../../src/connectors/website/website.js";
import { page, redirect, sitemap, startWebsite } from "../support/website.js";

const HOUR_MS = 3_600_000;
let site: Awaited<ReturnType<typeof startWebsite>>;

beforeEach(async () => {
  site = await startWebsite({
    "/help/": page("Help", "<p>Welcome.</p>", ["returns", "/help/fees/", "/pricing", "logo.png"]),
    "/help/returns": page("Returns", "<p>30 days.</p>"),
    "/help/fees/": page("Fees", "<p>$5.</p>", ["../returns#top", "../returns?utm_source=menu"]),
    "/help/unlinked": page("Unlinked", "<p>Only the sitemap has it.</p>"),
    "/pricing": page("Pricing", "<p>Outside.</p>"),
  });
});
afterEach(async () => {
  vi.useRealTimers();
  await site.stop();
});

/** One sync, going on from `last`. `held` is what a store would then hold, and `given` what it was handed. */
async function crawl(last = {}, { path = "/help/", limits = {}, ...request } = {}) {
  const source = website(new Site(site.url + path), {
    timeoutMs: 1500,
    limits: { ...CRAWL_LIMITS, ...limits },
  });
  const outcome = { cursor: last.cursor, held: new Set(), given: {}, error: undefined };
  try {
    for await (const item of source.list({ cursor: last.cursor, held: last.held, ...request })) {
      if (item.cursor) outcome.cursor = item.cursor;
      else outcome.held.add(item.key);
      if (item.format) outcome.given[item.key] = item;
    }
  } catch (error) {
    if (!(error instanceof ConnectorError)) throw error;
    outcome.error = error.message;
    for (const key of last.held ?? []) outcome.held.add(key);
  }
  return { ...outcome, keys: [...outcome.held].sort() };
}

const list = (paths: string[], lastmod?: string) => {
  site.routes["/sitemap.xml"] = sitemap(site.url, paths, lastmod);
};
const advance = (ms: number) => vi.setSystemTime(Date.now() + ms);
const useMovableClock = () => vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });

describe("finding the pages", () => {
  it("follows links under its path, and asks for each page once", async () => {
    const { keys, given } = await crawl();
    expect(keys).toEqual(["fees", "index", "returns"]);
    expect(given.fees.meta).toEqual({ title: "Fees", url: `${site.url}/help/fees/` });
    expect(site.take().filter((path) => !/sitemap|robots/.test(path))).toEqual([
      "/help/",
      "/help/fees/",
      "/help/returns",
    ]);
  });

  it("uses the sitemap and what its pages' text links to, not their menus", async () => {
    site.routes["/help/unlinked"] = page("Unlinked", '<p>See <a href="returns">returns</a>.</p>');
    list(["/help/", "/help/unlinked", "/pricing"]);
    expect((await crawl()).keys).toEqual(["index", "returns", "unlinked"]);
  });

  it("finds a packed sitemap through robots.txt and an index, with no page at the address itself", async () => {
    Object.assign(site.routes, {
      "/help/": [404],
      "/robots.txt": `Sitemap: ${site.url}/maps`,
      "/maps": `<sitemapindex><sitemap><loc><![CDATA[${site.url}/1.xml.gz]]></loc></sitemap></sitemapindex>`,
      "/1.xml.gz": [200, gzipSync(sitemap(site.url, ["/help/returns", "/help/unlinked"]))],
    });
    expect((await crawl()).keys).toEqual(["returns", "unlinked"]);
  });

  it("follows links when the sitemap lists only the first page", async () => {
    list(["/help/", "/pricing"]);
    expect((await crawl()).keys).toEqual(["fees", "index", "returns"]);
  });

  it("stays on its host and under its path, through redirects and sitemaps too", async () => {
    const other = await startWebsite({ "/help/x": page("Other", "<p>Text</p>") });
    const ways = ["a", "b", "c", "/helpers", "..%2fpricing", `${other.url}/help/x`];
    Object.assign(site.routes, {
      "/robots.txt": `Sitemap: ${other.url}/sitemap.xml`,
      "/sitemap.xml": redirect(`${other.url}/sitemap.xml`),
      "/help/": page("Help", "<p>Welcome.</p>", ways),
      "/help/a": redirect(`${other.url}/help/x`),
      "/help/b": redirect("/pricing"),
      "/help/c": `<meta http-equiv="refresh" content="0;url=${other.url}/help/x">`,
    });
    expect((await crawl()).keys).toEqual(["index"]);
    await other.stop();
    expect(other.requests).toEqual([]);
    expect(site.take().filter((path) => /pricing|helpers/.test(path))).toEqual([]);
  });

  it("takes a path of two slashes for a path, not a host", () => {
    expect(new Site(site.url).urlOf("//other.test/a").host).toBe(site.host);
  });

  it("makes one doc of the addresses that redirect to a page or repeat it", async () => {
    Object.assign(site.routes, {
      "/help/": page("Help", "<p>Welcome.</p>", ["older", "static", "returns?print=1", "loop"]),
      "/help/older": redirect("old"),
      "/help/old": redirect("returns"),
      "/help/static": '<meta http-equiv="refresh" content="0; url=/help/returns"><a href="returns">Go</a>',
      "/help/returns?print=1": site.routes["/help/returns"],
      "/help/loop": redirect("loop"),
    });
    const { keys, given } = await crawl();
    expect(keys).toEqual(["index", "returns"]);
    expect(given.returns.meta.otherUrls.sort()).toEqual(
      ["old", "older", "returns?print=1", "static"].map((end) => `${site.url}/help/${end}`),
    );
  });

  it("gives a linked file, and decodes a page by its stated encoding", async () => {
    const latin2 = Buffer.from("<h1>Op\xb3aty</h1><p>5 z\xb3</p>", "latin1");
    Object.assign(site.routes, {
      "/help/": page("Help", "<p>Welcome.</p>", ["rates", "op%C5%82aty", "photo"]),
      "/help/rates": [200, "Zone,Fee\nNorth,$5", { "content-type": "text/csv" }],
      "/help/op%C5%82aty": [200, latin2, { "content-type": "text/html; charset=iso-8859-2" }],
      "/help/photo": [200, "", { "content-type": "image/png" }],
    });
    const { keys, given } = await crawl();
    expect(keys).toEqual(["index", "opłaty", "rates"]);
    expect(given.rates).toMatchObject({ format: "file", extension: "csv" });
    expect(given.opłaty.body).toContain("5 zł");
  });
});

describe("the site's wishes", () => {
  it("obeys the rules that robots.txt has for it, and its delay", async () => {
    site.routes["/robots.txt"] =
      "User-agent: *\nDisallow: /\n\nUser-agent: SureSend\nDisallow: /*/fees\nCrawl-delay: 0.03";
    expect((await crawl()).keys).toEqual(["index", "returns"]);
    const [, ...later] = site.requests;
    expect(later.at(-1).at - later[0].at).toBeGreaterThanOrEqual((later.length - 2) * 30);
    expect(site.take()).not.toContain("/help/fees/");
  });

  it("waits as long as Retry-After says", async () => {
    const replies = [[429, "", { "retry-after": "1" }], site.routes["/help/returns"]];
    site.routes["/help/returns"] = () => replies.shift();
    expect((await crawl()).keys).toContain("returns");
    const [first, second] = site.requests.filter(({ path }) => path === "/help/returns");
    expect(second.at - first.at).toBeGreaterThanOrEqual(1000);
  });

  it("stops for a long Retry-After, and keeps away until then in later syncs too", async () => {
    useMovableClock();
    const returns = site.routes["/help/returns"];
    site.routes["/help/returns"] = [503, "", { "retry-after": "1800" }];
    const stopped = await crawl();
    expect(stopped.error).toBe("The site is limiting requests. Try again later.");
    site.routes["/help/returns"] = returns;
    site.take();
    expect([(await crawl(stopped)).error, site.take()]).toEqual([stopped.error, []]);
    advance(HOUR_MS);
    expect(await crawl(stopped)).toMatchObject({ error: undefined, keys: ["fees", "index", "returns"] });
  });

  it("does not repeat a long crawl that failed for an hour, unless someone asks", async () => {
    list(Array.from({ length: 60 }, (_, n) => `/help/${n}`));
    site.routes["/help/"] = [403];
    const failed = await crawl();
    site.routes["/help/"] = page("Help", "<p>Welcome.</p>");
    site.take();
    expect([(await crawl(failed)).error, site.take()]).toEqual([expect.stringContaining("403"), []]);
    expect(await crawl(failed, { thorough: true })).toMatchObject({ error: undefined, keys: ["index"] });
  });

  it("fetches a few pages at a time, and reports its progress", async () => {
    const paths = Array.from({ length: 12 }, (_, n) => `/help/${n}`);
    for (const path of paths) site.routes[path] = page(path, "<p>Text</p>");
    list(paths);
    site.delayMs = 20;
    const steps = [];
    await crawl({}, { onProgress: (done, total) => void steps.push(`${done}/${total}`) });
    expect([site.mostAtOnce, steps[0], steps.at(-1)]).toEqual([4, "1/13", "13/13"]);
  });
});

describe("a later sync", () => {
  it("downloads only what changed, and reaches it through pages that did not", async () => {
    const first = await crawl();
    site.routes["/help/returns"] = page("Returns", '<p>45 days. <a href="unlinked">More</a></p>');
    site.take();
    const second = await crawl(first);
    expect(site.take(200)).toEqual(["/help/returns", "/help/unlinked"]);
    expect(Object.keys(second.given)).toEqual(["returns", "unlinked"]);
    expect(second.keys).toEqual(["fees", "index", "returns", "unlinked"]);
  });

  it("takes the sitemap's times on trust for half a day, unless someone asked for the sync", async () => {
    useMovableClock();
    list(["/help/", "/help/returns"], "2026-01-05T10:00:00Z");
    const first = await crawl();
    site.routes["/help/returns"] = page("Returns", "<p>45 days.</p>");
    site.take();
    expect([(await crawl(first)).given, site.take()]).toEqual([
      {},
      [
        "/help/sitemap-index.xml",
        "/help/sitemap.xml",
        "/help/sitemap_index.xml",
        "/robots.txt",
        "/sitemap.xml",
      ],
    ]);
    expect((await crawl(first, { thorough: true })).given).toHaveProperty("returns");
    advance(13 * HOUR_MS);
    expect((await crawl(first)).given).toHaveProperty("returns");
  });

  it("gives a page again when the store has lost it, or the cursor is of no use", async () => {
    const first = await crawl();
    first.held.delete("fees");
    expect(Object.keys((await crawl(first)).given)).toEqual(["fees"]);
    expect(Object.keys((await crawl({ ...first, cursor: "{" })).given)).toHaveLength(3);
  });

  it("drops a page that is gone, and keeps a moved page's old address", async () => {
    list(["/help/", "/help/returns", "/help/fees/", "/help/unlinked"]);
    const first = await crawl();
    Object.assign(site.routes, { "/help/fees/": [410], "/help/returns": redirect("/help/unlinked") });
    list(["/help/", "/help/unlinked"]);
    const second = await crawl(first);
    expect(second.keys).toEqual(["index", "unlinked"]);
    expect(second.given.unlinked.meta.otherUrls).toEqual([`${site.url}/help/returns`]);
    expect(await crawl(second)).toMatchObject({ keys: second.keys, given: {} });
  });

  it("keeps the pages that only a sitemap led to, when that is missing", async () => {
    list(["/help/", "/help/unlinked"]);
    const first = await crawl();
    delete site.routes["/sitemap.xml"];
    expect((await crawl(first)).keys).toContain("unlinked");
  });

  it.each([
    ["a page fails", { "/help/returns": [500] }, "/help/returns failed (HTTP 500)."],
    ["a connection drops", { "/help/returns": "lost" }, "/help/returns could not be reached."],
    ["a firewall turns it away", { "/help/returns": [403] }, "(HTTP 403)."],
    ["robots.txt fails", { "/robots.txt": [503] }, "/robots.txt failed (HTTP 503)."],
    ["the sitemap fails", { "/sitemap.xml": [500] }, "/sitemap.xml failed (HTTP 500)."],
    ["the sitemap is cut short", { "/sitemap.xml": "<urlset><url><loc>/help/</loc></url>" }, "cut short"],
    ["every page has gone", { "/help/": [404], "/help/returns": [404] }, "does not exist (HTTP 404)."],
  ])("fails, so that nothing is removed, when %s", async (_, routes, cause) => {
    const [first, sound] = [await crawl(), { ...site.routes, "/help/fees/": [404] }];
    site.routes = { ...sound, ...routes };
    const failed = await crawl(first);
    expect(failed.error).toContain(cause);
    expect(failed.given).toEqual({});
    site.routes = sound;
    expect(await crawl(failed)).toMatchObject({ error: undefined, keys: ["index", "returns"] });
  });

  it("names a page that has failed for a day, and reads it again when it is back", async () => {
    useMovableClock();
    const [first, returns] = [await crawl(), site.routes["/help/returns"]];
    site.routes["/help/returns"] = [500];
    advance(25 * HOUR_MS);
    const second = await crawl(first);
    expect([second.error, second.given.returns.cause]).toEqual([undefined, expect.stringContaining("500")]);
    site.routes["/help/returns"] = returns;
    expect((await crawl(second)).given.returns.body).toContain("30 days");
  });
});

describe("refusals and limits", () => {
  const form = '<h1>Sign in</h1><form><input name="email"><input type="password"></form>';
  const shell =
    '<body><noscript>Turn on JavaScript.</noscript><div id="app">Loading…</div><script src="a.js">';

  it.each([
    ["asks for a password", { "/help/": [401] }, /needs a sign-in/],
    ["shows a sign-in form", { "/help/": form }, /needs a sign-in/],
    ["redirects to its sign-in", { "/help/": redirect("/users/sign_in?to=help") }, /needs a sign-in/],
    ["has only its front page open", { "/help/returns": [401], "/help/fees/": [401] }, /needs a sign-in/],
    ["is drawn by a script", { "/help/": shell, "/sitemap.xml": shell, "/robots.txt": shell }, /JavaScript/],
    ["is closed to robots", { "/robots.txt": "User-agent: *\nDisallow: /help" }, /robots\.txt/],
    ["has moved", { "/help/": redirect("/docs/?key=1") }, /redirects to http:\S+\/docs\/, and/],
    ["redirects to itself", { "/help/": redirect("/help/") }, /in a circle/],
  ])("refuses a site that %s", async (_, routes, cause) => {
    Object.assign(site.routes, routes);
    expect(await crawl()).toMatchObject({ error: expect.stringMatching(cause), keys: [] });
    await expect(website(new Site(`${site.url}/help/`), { timeoutMs: 1500 }).probe()).rejects.toThrow(cause);
  });

  it("names each page that it cannot read, but not the sign-in form", async () => {
    const bomb = gzipSync(page("Long", "word ".repeat(20_000)));
    Object.assign(site.routes, {
      "/help/returns": page("Returns", "<p>30 days.</p>", ["staff", "app", "long", "deep", "login"]),
      "/help/staff": redirect("login"),
      "/help/login": form,
      "/help/app": shell,
      "/help/long": [200, bomb, { "content-encoding": "gzip" }],
      "/help/deep": "<b>".repeat(15_000),
    });
    const { given } = await crawl({}, { limits: { pageBytes: 50_000 } });
    const causes = Object.values(given).flatMap(({ key, cause }) => (cause ? [[key, cause]] : []));
    expect(Object.fromEntries(causes)).toEqual({
      staff: expect.stringContaining("sign-in"),
      app: expect.stringContaining("JavaScript"),
      long: expect.stringContaining("the limit for one page"),
      deep: expect.stringContaining("nested too deeply"),
    });
  });

  it.each([
    [{ pages: 2 }, "over 2 pages"],
    [{ addresses: 2 }, "over 5,000 pages"],
    [{ totalBytes: 400 }, "the limit for one crawl"],
    [{ minutes: -1 }, "minutes, which is the limit"],
  ])("stops at its limit of %o", async (limits, cause) => {
    expect((await crawl({}, { limits })).error).toContain(cause);
  });

  it.each(["ftp://help.example.com/", "https://ana:secret@help.example.com/", "help centre", "https://"])(
    "refuses the address %s",
    (address) => expect(() => new Site(address)).toThrow(/^Give /),
  );
});
