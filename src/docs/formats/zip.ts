import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { type Entry, fromBufferPromise, getFileNameLowLevel, type ZipFile } from "yauzl";
import { MAX_UNPACKED_BYTES } from "../limits.js";
import { CORRUPT, cannotRead, ENCRYPTED } from "./converted.js";

export interface Packed {
  /** Relative, with forward slashes and no way upward. */
  path: string;
  /** Unpacked. A file that turns out larger is refused as corrupt. */
  size: number;
  unpack(): Promise<Buffer>;
}

/** Bytes that may still be unpacked, shared by a zip and the zips inside it. */
export interface Room {
  bytes: number;
}

/** Office wraps a protected file in its old container. */
const OLD_OFFICE = Buffer.from("d0cf11e0", "hex");

/** Lists a zip's files. Nothing is unpacked before their sizes are known to fit. */
export async function openZip(
  bytes: Uint8Array,
  room: Room = { bytes: MAX_UNPACKED_BYTES },
): Promise<Packed[]> {
  if (OLD_OFFICE.equals(bytes.subarray(0, 4))) {
    throw cannotRead(
      "It is protected by a password, or in Office's old format. Save a plain .docx or .xlsx copy.",
    );
  }
  const files: Packed[] = [];
  try {
    const zip = await fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
      decodeStrings: false,
    });
    for await (const entry of zip.eachEntry()) {
      const parts = nameOf(entry).split("/");
      if (!parts.at(-1)) continue;
      const path = parts.filter((part) => !/^\.{0,2}$/.test(part)).join("/");
      files.push({ path, size: entry.uncompressedSize, unpack: () => unpack(zip, entry) });
    }
  } catch {
    throw cannotRead(CORRUPT);
  }
  const total = files.reduce((sum, { size }) => sum + size, 0);
  if (total > room.bytes)
    throw cannotRead("It unpacks to over 500 MB, which is the limit. Split it, or export it without images.");
  room.bytes -= total;
  return files;
}

function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  // macOS writes UTF-8 without saying so.
  const name = isUtf8(fileNameRaw)
    ? fileNameRaw.toString()
    : getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  return name
    .normalize("NFC")
    .replaceAll("\\", "/")
    .replace(/\p{Cc}/gu, "");
}

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw cannotRead(ENCRYPTED);
  const bytes = await zip
    .openReadStreamPromise(entry)
    .then(buffer)
    .catch(() => undefined);
  if (!bytes || crc32(bytes) !== entry.crc32) throw cannotRead(CORRUPT);
  return bytes;
}
