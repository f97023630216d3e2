import { InputError } from "../../engine/input-error.js";

/** With the source's name, it must fit a doc's path. */
const MAX_ADDRESS = 400;
const MAX_NAME = 150;

/** Whether a place for docs is a website, not a folder. */
export function isWebAddress(place: string): boolean {
  return /^\s*https?:\/\//i.test(place);
}

/** A host and a path on it. A page's "address" is its path and query, the same over HTTP and HTTPS. */
export class Site {
  readonly url: URL;
  /** Its name as a source: "help.example.com/docs". */
  readonly name: string;
  /** Without a closing slash. */
  private readonly folder: string;

  /** @throws InputError when it is not a website's address. */
  constructor(written: string) {
    const given = written.trim();
    const url = URL.parse(given.includes("://") ? given : `https://${given}`);
    if (!url || !/^https?:$/.test(url.protocol) || /[\s,]/.test(given)) {
      throw badAddress("Give one full address, such as https://help.example.com/.");
    }
    if (url.username || url.password) {
      throw badAddress("Give the address without a name or password. SureSend reads only public pages.");
    }
    url.hash = "";
    url.search = "";
    this.url = url;
    this.folder = url.pathname.replace(/\/[^/]*\.(?:html?|php|aspx?)$/i, "").replace(/\/+$/, "");
    // A host with no dot, such as "uploads", could be taken for another source's name.
    this.name = (/[.:]/.test(url.host) ? url.host : `${url.host}.`) + readable(this.folder);
    if (this.name.length > MAX_NAME)
      throw badAddress("That address is too long. Give the help centre's own.");
  }

  /** The address that all its pages are under. */
  get base(): string {
    return `${this.url.origin}${this.folder}/`;
  }

  isOnHost(url: URL): boolean {
    return /^https?:$/.test(url.protocol) && url.host === this.url.host && !url.username && !url.password;
  }

  /** Undefined for a link that leaves the site. */
  addressOf(url: URL): string | undefined {
    const isUnder = `${url.pathname}/`.startsWith(`${this.folder}/`) && !/\.\.%(?:2f|5c)/i.test(url.pathname);
    if (!this.isOnHost(url) || !isUnder) return undefined;
    const query = url.search
      .slice(1)
      .split("&")
      .filter((pair) => pair && !pair.startsWith("utm_"));
    const address = query.length > 0 ? `${url.pathname}?${query.join("&")}` : url.pathname;
    return address.length <= MAX_ADDRESS ? address : undefined;
  }

  urlOf(address: string): URL {
    // Joined, not resolved: a path that starts with two slashes would name another host.
    return new URL(this.url.origin + address);
  }

  /** What follows the site's name in a doc's path. */
  keyOf(address: string): string {
    return readable(address.slice(this.folder.length)).replace(/^\/|\/$/g, "") || "index";
  }

  overlaps(other: { name: string }): boolean {
    return `${this.name}/`.startsWith(`${other.name}/`) || `${other.name}/`.startsWith(`${this.name}/`);
  }
}

function badAddress(message: string): InputError {
  return new InputError("BAD_WEBSITE", message);
}

function readable(path: string): string {
  try {
    const decoded = decodeURI(path);
    return /\p{C}/u.test(decoded) ? path : decoded;
  } catch {
    return path;
  }
}
