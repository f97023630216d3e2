import type { UnreadableDoc } from "../../docs/doc.js";
import type { ReadDocs } from "../../docs/read-file.js";

/** PostgreSQL's index entries hold about 2,700 bytes, and a row's has the path with other columns. */
const MAX_PATH = 600;

function cleaned<Value>(value: Value): Value {
  const clean = (_: string, part: unknown): unknown =>
    typeof part === "string" ? part.replace(/[\0\p{Cs}]/gu, "\ufffd") : part;
  return JSON.parse(JSON.stringify(value, clean));
}

/** What the database would refuse is mended or named as unreadable, so that one doc cannot fail a whole sync. */
export function storable<Read extends ReadDocs>(read: Read): Read {
  const docs: ReadDocs["docs"] = [];
  const unreadable: UnreadableDoc[] = [...read.unreadable];
  for (const doc of read.docs) {
    const refuse = (cause: string) => unreadable.push({ path: doc.path, cause, audience: doc.meta.audience });
    if (doc.path.length > MAX_PATH) refuse("Its name is too long. Shorten it.");
    else if (doc.text.includes("\0")) refuse("It holds bytes that are not text. Save it again as UTF-8.");
    else docs.push({ ...doc, ...cleaned({ path: doc.path, meta: doc.meta }) });
  }
  const named = unreadable.map((doc) => ({ ...doc, path: doc.path.slice(0, MAX_PATH) }));
  return { ...read, docs, unreadable: cleaned(named) };
}
