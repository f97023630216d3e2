import { getDomain } from "tldts";
import { type Audience, maySee } from "../../engine/doc-meta.js";
import { byPath } from "../by-path.js";
import type { Doc } from "../doc.js";
import { hostOf, keysOfLink, linkedKeys, ownKeys, parseLink } from "./page-keys.js";

export interface DocLinks {
  own: string[];
  /** The pages that it links to, and their domains after an "@". */
  linked: string[];
  url?: URL;
}

export function linksOf(doc: Doc): DocLinks {
  const pages = new Set(linkedKeys(doc));
  const hosts = new Set([...pages].filter((key) => /^[^/~]/.test(key)).map((key) => key.replace(/\/.*/, "")));
  return {
    own: [...new Set(ownKeys(doc))],
    linked: [...pages, ...[...hosts].map((host) => `@${domainOf(host)}`)],
    url: /^https?:/i.test(doc.meta.url ?? "") ? parseLink(doc.meta.url ?? "") : undefined,
  };
}

export function domainOf(host: string): string {
  return getDomain(host) ?? host;
}

/** The docs by their own addresses, and by the addresses that they link to. */
export class LinkIndex {
  readonly docs = new Map<Doc, DocLinks>();
  readonly #byKey = { own: new Map<string, Set<Doc>>(), linked: new Map<string, Set<Doc>>() };
  readonly #shared = new Map<string, URL[]>();

  add(doc: Doc, links: DocLinks): void {
    this.docs.set(doc, links);
    this.#shared.clear();
    for (const side of ["own", "linked"] as const) {
      for (const key of links[side])
        this.#byKey[side].set(key, (this.#byKey[side].get(key) ?? new Set<Doc>()).add(doc));
    }
  }

  remove(doc: Doc): void {
    for (const side of ["own", "linked"] as const) {
      for (const key of this.docs.get(doc)?.[side] ?? []) {
        this.#byKey[side].get(key)?.delete(doc);
        if (this.#byKey[side].get(key)?.size === 0) this.#byKey[side].delete(key);
      }
    }
    this.docs.delete(doc);
    this.#shared.clear();
  }

  find(side: "own" | "linked", keys: string[], audience: Audience): Doc | undefined {
    const docs = keys.flatMap((key) => [...(this.#byKey[side].get(key) ?? [])].sort(byPath));
    return docs.find((doc) => maySee(audience, doc.meta));
  }

  pageAt(url: URL, bases: URL[], audience: Audience): Doc | undefined {
    return this.find("own", keysOfLink(url, bases), audience);
  }

  /** On each host that has several docs, the folder that all their `url`s are in. */
  sharedAddresses(audience: Audience): URL[] {
    const key = JSON.stringify(audience);
    const known = this.#shared.get(key);
    if (known) return known;
    const byHost = new Map<string, { origin: string; steps: string[]; docs: number }>();
    for (const [doc, { url }] of this.docs) {
      if (!url || !maySee(audience, doc.meta)) continue;
      const steps = url.pathname.split("/").filter(Boolean);
      const shared = byHost.get(hostOf(url)) ?? { origin: url.origin, steps, docs: 0 };
      const differs = shared.steps.findIndex((step, index) => step !== steps[index]);
      byHost.set(hostOf(url), {
        ...shared,
        steps: differs < 0 ? shared.steps : steps.slice(0, differs),
        docs: shared.docs + 1,
      });
    }
    const bases = [...byHost.values()]
      .filter(({ docs }) => docs > 1)
      .map(({ origin, steps }) => new URL(`${origin}/${steps.join("/")}`));
    this.#shared.set(key, bases);
    return bases;
  }
}
