import { zipSync } from "fflate";
import mammoth from "mammoth";
import type { Converted } from "./converted.js";
import { readHtml } from "./html.js";
import { openZip } from "./zip.js";

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  ...["Bullet", "Number"].flatMap((kind) => [
    `p[style-name='List ${kind}'] => ul > li:fresh`,
    `p[style-name='List ${kind} 2'] => ul|ol > li > ul > li:fresh`,
    `p[style-name='List ${kind} 3'] => ul|ol > li > ul|ol > li > ul > li:fresh`,
  ]),
  ...[1, 2, 3, 4].map((level) => `p[style-name='toc ${level}'] => !`),
];
const HIDDEN_RUN = /^[^>]*>\s*<w:rPr>(?:(?!<\/w:rPr>).){0,2000}<w:vanish(?: w:val="(?:1|true|on)")? ?\/>/s;

/** Comments, deleted and hidden text, headers and footers are left out. */
export async function readDocx(bytes: Uint8Array): Promise<Converted> {
  const parts: Record<string, Uint8Array> = {};
  for (const { path, unpack } of await openZip(bytes)) {
    if (/\.(?:xml|rels)$/i.test(path)) parts[path] = withoutHiddenRuns(await unpack());
  }
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(zipSync(parts, { level: 0 })) },
    { styleMap: STYLES, convertImage: mammoth.images.imgElement(async () => ({ src: "" })) },
  );
  return readHtml(value);
}

/** The converter would show them. */
function withoutHiddenRuns(xml: Buffer): Buffer {
  if (!xml.includes("<w:vanish")) return xml;
  const runs = xml.toString().split(/(?=<w:r[ >])/);
  return Buffer.from(
    runs.map((run) => (HIDDEN_RUN.test(run) ? run.replace(/(<w:t(?: [^<>]*)?>)[^<]*/g, "$1") : run)).join(""),
  );
}
