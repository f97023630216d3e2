import { z } from "zod";

const recordSchema = z.object({
  etag: z.string().optional(),
  modified: z.string().optional(),
  /** The time of its last change, by the sitemap. */
  lastmod: z.string().optional(),
  /** When the site last gave it, or said that it was unchanged. */
  askedAt: z.number(),
  isFile: z.boolean().optional(),
  /** Of its content. */
  hash: z.string(),
  /** Of the doc that was last made from it, so that a page which is the same but has a new address is given again. */
  given: z.string().optional(),
});

/** What a crawl knows of a page without fetching it. `links` are the addresses to follow from it. */
export type PageRecord = z.infer<typeof recordSchema> & { links: string[] };

/** What one crawl leaves for the next. */
export interface CrawlState {
  hadSitemap: boolean;
  pages: Map<string, PageRecord>;
  /** Addresses that led to a page. */
  redirects: string[];
  /** The time before which the site wants no request. */
  notBefore: number;
  /** A failure that stands until this time, unless someone asks for a sync. */
  pause?: { until: number; fault: string };
}

// Most pages have the same menu, so a link is stored as its place in `targets`.
const cursorSchema = z.object({
  hadSitemap: z.boolean(),
  targets: z.array(z.string()),
  pages: z.array(z.tuple([z.string(), recordSchema, z.array(z.int())])),
  redirects: z.array(z.string()),
  notBefore: z.number(),
  pause: z.object({ until: z.number(), fault: z.string() }).optional(),
});

export function toCursor({ pages, ...state }: CrawlState): string {
  const places = new Map<string, number>();
  const placeOf = (link: string): number => places.get(link) ?? places.set(link, places.size).size - 1;
  const packed = [...pages].map(([address, { links, ...record }]) => [address, record, links.map(placeOf)]);
  return JSON.stringify({ ...state, pages: packed, targets: [...places.keys()] });
}

/** A cursor that is missing, or in another version's form, only costs a whole crawl. */
export function fromCursor(cursor = ""): CrawlState {
  try {
    const { pages, targets, ...state } = cursorSchema.parse(JSON.parse(cursor));
    const unpacked = pages.map(([address, record, links]): [string, PageRecord] => [
      address,
      { ...record, links: links.flatMap((place) => targets[place] ?? []) },
    ]);
    return { ...state, pages: new Map(unpacked) };
  } catch {
    return { hadSitemap: false, pages: new Map(), redirects: [], notBefore: 0 };
  }
}
