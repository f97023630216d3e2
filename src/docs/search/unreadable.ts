import { maySee } from "../../engine/doc-meta.js";
import { LANGUAGES } from "../../language/languages.js";
import { terms } from "../../language/terms.js";
import type { UnreadableDoc } from "../doc.js";
import { byPath } from "../fold.js";
import { titleFromPath } from "../parse.js";
import type { Catalogue } from "./catalogue.js";
import type { SearchRequest } from "./find.js";

export class UnreadableDocs {
  readonly #docs = new Map<string, { doc: UnreadableDoc; name: string[] }>();

  put(doc: UnreadableDoc): void {
    this.#docs.set(doc.path, {
      doc,
      name: LANGUAGES.flatMap((language) => terms(titleFromPath(doc.path), language)),
    });
  }

  remove(path: string): void {
    this.#docs.delete(path);
  }

  matching(request: SearchRequest, _catalogue: Catalogue): UnreadableDoc[] {
    const asked = new Set(terms([...request.sentences, request.customer].join(" ")));
    return [...this.#docs.values()]
      .filter(({ doc, name }) => maySee(request.audience, doc) && name.some((term) => asked.has(term)))
      .map(({ doc }) => doc)
      .sort(byPath);
  }
}
