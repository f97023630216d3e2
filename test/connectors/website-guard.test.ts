import { isIP } from "node:net";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { allowedAddresses, isPublic, NotPublicError } from "../../src/connectors/website/public-address.js";
import { Site } from "../../src/connectors/website/site.js";
import { website } from "../../src/connectors/website/website.js";
import { page, startWebsite } from "../support/website.js";

// The addresses in these lists are only ever classified. A crawl is aimed at this file's own server alone.
const NOT_PUBLIC =
  `10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 127.0.0.1 127.9.9.9 0.0.0.0 169.254.1.1 100.64.0.1
  198.18.0.1 192.0.0.8 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1
  ::ffff:10.1.2.3 ::ffff:7f00:1 ::10.1.2.3 ::a01:203 64:ff9b::a01:203 2002:a01:203::1 2001::1 nonsense`.split(
    /\s+/,
  );
const PUBLIC = ["93.184.215.14", "172.32.0.1", "100.128.0.1", "2606:2800:21f::1", "::ffff:93.184.215.14"];

const resolvingTo = (...ips: string[]) => ({
  resolve: async () => ips.map((address) => ({ address, family: isIP(address) })),
  allows: isPublic,
});

let site: Awaited<ReturnType<typeof startWebsite>>;
beforeAll(async () => {
  site = await startWebsite({
    "/": [301, "", { location: "/start", connection: "close" }],
    "/start": page("Help", "<p>Welcome.</p>"),
    "/robots.txt": [404, "", { connection: "close" }],
  });
});
beforeEach(() => void site.take());
afterAll(() => site.stop());

const probe = (host: string, network: object) =>
  website(new Site(`http://${host}:${site.port}/`), { timeoutMs: 1500, network }).probe();

it("tells public addresses from the rest", () => {
  expect([...NOT_PUBLIC, ...PUBLIC].filter(isPublic)).toEqual(PUBLIC);
});

it("refuses a name when any of its addresses is not public", async () => {
  await expect(allowedAddresses(resolvingTo(...PUBLIC), "help.test")).resolves.toHaveLength(PUBLIC.length);
  for (const ip of NOT_PUBLIC) {
    await expect(allowedAddresses(resolvingTo(PUBLIC[0], ip), "help.test")).rejects.toThrow(NotPublicError);
  }
});

it.each(["help.test", "127.0.0.1", "2130706433", "0x7f.1", "127.1"])(
  "makes no request to %s",
  async (host) => {
    await expect(probe(host, resolvingTo("127.0.0.1"))).rejects.toThrow("is not a public address");
    expect(site.take()).toEqual([]);
  },
);

it("connects to the address that it checked, without looking the name up again", async () => {
  await probe("help.test", { ...resolvingTo("127.0.0.1"), allows: () => true });
  expect(site.requests.at(-1)).toMatchObject({ path: "/start", headers: { host: `help.test:${site.port}` } });
});

it("checks again for the connection that follows a redirect", async () => {
  const allows = () => !site.requests.some(({ status }) => status === 301);
  for (const name of ["sitemap.xml", "sitemap-index.xml", "sitemap_index.xml"]) {
    site.routes[`/${name}`] = site.routes["/robots.txt"];
  }
  await expect(probe("help.test", { ...resolvingTo("127.0.0.1"), allows })).rejects.toThrow(NotPublicError);
  expect(site.take()).toEqual([
    "/",
    "/robots.txt",
    "/sitemap-index.xml",
    "/sitemap.xml",
    "/sitemap_index.xml",
  ]);
});
