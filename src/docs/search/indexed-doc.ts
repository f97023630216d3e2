import type { Language } from "../../language/languages.js";
import type { Doc, Passage } from "../doc.js";
import type { DocLinks } from "../links/link-index.js";

export interface IndexedDoc {
  doc: Doc;
  passages: Passage[];
  language: Language;
  addresses: Set<string>;
  size: number;
  links: DocLinks;
  slots: number[];
}
