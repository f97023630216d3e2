import { InputError } from "../engine/input-error.js";
import type { Doc, UnreadableDoc } from "./doc.js";
import { decodeText } from "./encoding.js";
import { formatOf } from "./file-kinds.js";
import { audienceAsWritten } from "./meta.js";
import { parseDoc } from "./parse.js";

export interface ReadDocs {
  docs: Doc[];
  unreadable: UnreadableDoc[];
}

export async function readFile(path: string, bytes: Uint8Array): Promise<ReadDocs> {
  if (formatOf(path) !== "text") {
    return { docs: [], unreadable: [{ path, cause: "Save it as Markdown or text.", audience: [] }] };
  }
  const text = decodeText(bytes);
  try {
    return { docs: [parseDoc(path, text)], unreadable: [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      docs: [],
      unreadable: [{ path, cause: error.message, lastText: text, audience: audienceAsWritten(text) }],
    };
  }
}
