import type { Language } from "../../language/languages.js";
import type { Doc, Passage } from "../doc.js";

export interface IndexedDoc {
  doc: Doc;
  passages: Passage[];
  language: Language;
  addresses: Set<string>;
  size: number;
  slots: number[];
}
