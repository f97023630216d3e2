import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Parser } from "htmlparser2";
import robotsParser from "robots-parser";
import { decodeText } from "../../docs/encoding.js";
import { yieldToEventLoop } from "../../util/event-loop.js";
import { ConnectorError } from "../connector.js";
import { type Client, USER_AGENT } from "./client.js";
import type { Site } from "./site.js";

/** The most that the sitemap protocol allows in one file. */
const MAX_BYTES = 50 * 1024 * 1024;
/** What the robots.txt standard asks a crawler to read. */
const MAX_ROBOTS = 512_000;
const PARSED_AT_ONCE = 100_000;
/** A sitemap has three levels, and its extensions a few more. */
const MAX_DEPTH = 20;
const MAX_SITEMAPS = 100;
const MAX_REDIRECTS = 5;
const USUAL_NAMES = ["sitemap.xml", "sitemap-index.xml", "sitemap_index.xml"];

export interface Robots {
  allows(url: URL): boolean;
  delayMs: number;
  sitemaps: string[];
}

/** @throws ConnectorError when it cannot be had, since its rules may forbid the crawl. */
export async function readRobots(site: Site, client: Client): Promise<Robots> {
  const url = site.urlOf("/robots.txt");
  const text = (await fetchText(site, client, url)) ?? "";
  // The package's types describe an ES module, which it is not.
  const robots = (robotsParser as unknown as typeof robotsParser.default)(
    url.href,
    text.slice(0, MAX_ROBOTS),
  );
  return {
    allows: ({ pathname, search }) => !robots.isDisallowed(url.origin + pathname + search, USER_AGENT),
    delayMs: (robots.getCrawlDelay(USER_AGENT) ?? 0) * 1000,
    sitemaps: robots.getSitemaps(),
  };
}

/**
 * The site's pages by its sitemaps, each with the time of its last change or "". Empty when it has none.
 * It stops once it has more than `maxPages`.
 * @throws ConnectorError when the list could be incomplete.
 */
export async function readSitemaps(
  site: Site,
  client: Client,
  robots: Robots,
  maxPages: number,
): Promise<Map<string, string>> {
  const pages = new Map<string, string>();
  const seen = new Set<string>();

  async function read(written: string): Promise<void> {
    const given = URL.parse(written, site.url.href);
    if (!given || !site.isOnHost(given)) return;
    const url = site.urlOf(given.pathname + given.search);
    if (seen.has(url.href)) return;
    if (seen.add(url.href).size > MAX_SITEMAPS) {
      throw new ConnectorError(`It has over ${MAX_SITEMAPS} sitemaps, which is the limit.`);
    }
    const { root, entries, isWhole } = await parseSitemap((await fetchText(site, client, url)) ?? "");
    if (root !== "urlset" && root !== "sitemapindex") return;
    if (!isWhole) throw new ConnectorError(`Its sitemap, ${url.href}, is cut short. Try again later.`);
    for (const { loc, lastmod } of entries) {
      const page = root === "urlset" && URL.parse(loc.trim(), url.href);
      const address = page && site.addressOf(page);
      if (address) pages.set(address, lastmod.trim().slice(0, 40));
      if (pages.size > maxPages) return;
      await yieldToEventLoop();
      if (root === "sitemapindex") await read(loc);
    }
  }

  for (const url of robots.sitemaps) await read(url);
  const guesses = [site.base, `${site.url.origin}/`].flatMap((base) =>
    USUAL_NAMES.map((name) => base + name),
  );
  // A company's main sitemap often lists only the first page of its help centre.
  for (const url of guesses) if (pages.size < 2 && robots.allows(new URL(url))) await read(url);
  return pages.size < 2 ? new Map() : pages;
}

interface Sitemap {
  root?: string;
  entries: { loc: string; lastmod: string }[];
  isWhole: boolean;
}

async function parseSitemap(xml: string): Promise<Sitemap> {
  const sitemap: Sitemap = { entries: [], isWhole: false };
  const open: string[] = [];
  const parser = new Parser(
    {
      onopentag(name) {
        open.push(name.replace(/.*:/, ""));
        sitemap.root ??= open[0];
        if (open.length === 2) sitemap.entries.push({ loc: "", lastmod: "" });
      },
      ontext(text) {
        const [entry, field] = [sitemap.entries.at(-1), open.length === 3 && open[2]];
        if (entry && (field === "loc" || field === "lastmod")) entry[field] += text;
      },
      onclosetag() {
        open.pop();
        if (open.length === 0) sitemap.isWhole = true;
      },
    },
    { xmlMode: true },
  );
  // It is never ended, because that would close whatever a cut has left open.
  for (let at = 0; at < xml.length && open.length <= MAX_DEPTH; at += PARSED_AT_ONCE) {
    parser.write(xml.slice(at, at + PARSED_AT_ONCE));
    await yieldToEventLoop();
  }
  return sitemap;
}

/** Undefined when the host has no such file. */
async function fetchText(site: Site, client: Client, first: URL): Promise<string | undefined> {
  let url = first;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const answer = await client.get(url, { maxBytes: () => MAX_BYTES });
    if ("failure" in answer) {
      throw new ConnectorError(`${url.href} ${answer.failure}. Check the address, or try again later.`);
    }
    if (answer.status === 200) {
      const bytes = answer.bytes && (await unpacked(answer.bytes));
      if (!bytes) throw new ConnectorError(`${url.href} is corrupt, or over 50 MB.`);
      return decodeText(bytes);
    }
    if (!answer.location || !site.isOnHost(answer.location)) break;
    url = site.urlOf(answer.location.pathname + answer.location.search);
  }
  return undefined;
}

async function unpacked(bytes: Buffer): Promise<Buffer | undefined> {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  return isGzip ? promisify(gunzip)(bytes, { maxOutputLength: MAX_BYTES }).catch(() => undefined) : bytes;
}
