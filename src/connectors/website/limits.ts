const MB = 1024 * 1024;

/** What one crawl may cost. */
export const CRAWL_LIMITS = {
  pages: 5000,
  /** Redirects and dead links count too. */
  addresses: 10_000,
  pageBytes: 5 * MB,
  totalBytes: 500 * MB,
  minutes: 60,
  atOnce: 4,
};

export type CrawlLimits = typeof CRAWL_LIMITS;

export function inMegabytes(bytes: number): string {
  return `${(bytes / MB).toLocaleString("en")} MB`;
}
