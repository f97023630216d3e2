import { isUtf8 } from "node:buffer";
import { analyse } from "chardet";
import iconv from "iconv-lite";

const MARKS = [
  { encoding: "utf8", mark: [0xef, 0xbb, 0xbf] },
  { encoding: "utf32le", mark: [0xff, 0xfe, 0, 0] },
  { encoding: "utf16le", mark: [0xff, 0xfe] },
  { encoding: "utf16be", mark: [0xfe, 0xff] },
];
const SAMPLE = 20_000;

function encodingOf(bytes: Uint8Array): { encoding: string; mark: number[] } {
  const marked = MARKS.find(({ mark }) => mark.every((byte, at) => bytes[at] === byte));
  return marked ?? { encoding: guessEncoding(bytes), mark: [] };
}

function guessEncoding(bytes: Uint8Array): string {
  const sample = bytes.subarray(0, SAMPLE);
  const zeros = (side: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === side).length;
  if (sample.includes(0) && zeros(1) > sample.length / 4) return "utf16le";
  if (sample.includes(0) && zeros(0) > sample.length / 4) return "utf16be";
  if (isUtf8(bytes)) return "utf8";
  // UTF-8 with a damaged byte or two is still UTF-8.
  const lenient = Buffer.from(sample).toString();
  const damaged = lenient.split("\uFFFD").length - 1;
  const high = sample.filter((byte) => byte > 127).length;
  if (high > damaged * 4) return "utf8";
  // A detector is unsure among Western encodings, where few bytes are above ASCII.
  const other = high > sample.length / 4 ? analyse(sample)[0]?.name : undefined;
  if (other && iconv.encodingExists(other)) return other;
  // In Mac Roman, é and è are bytes that Windows text has no use for.
  return sample.filter((byte) => byte === 0x8e || byte === 0x8f).length > high / 5
    ? "macintosh"
    : "windows-1252";
}

/** A text file's characters, without its byte order mark. Line endings are kept. */
export function decodeText(bytes: Uint8Array): string {
  const { encoding, mark } = encodingOf(bytes);
  const body = Buffer.from(bytes.buffer, bytes.byteOffset + mark.length, bytes.length - mark.length);
  return iconv.decode(body, encoding, { stripBOM: false });
}

/**
 * `text` saved as `original` was, so that every byte outside a change stays the same.
 * Undefined when the encoding cannot hold the new text, or the original would not survive it.
 */
export function encodeLike(original: Uint8Array, text: string): Uint8Array | undefined {
  const { encoding, mark } = encodingOf(original);
  const encode = (words: string): Buffer =>
    Buffer.concat([Buffer.from(mark), iconv.encode(words, encoding, { addBOM: false })]);
  if (!encode(decodeText(original)).equals(original)) return undefined;
  const bytes = encode(text);
  return decodeText(bytes) === text ? bytes : undefined;
}
