import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { type Converted, cannotRead, ENCRYPTED } from "./converted.js";
import { pagesToMarkdown } from "./pdf-blocks.js";
import { type Fragment, fragmentsOf, withoutRunningHeads } from "./pdf-fragments.js";

/** Only the text layer is read; nothing is drawn and no script runs. */
export async function readPdf(bytes: Uint8Array): Promise<Converted> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, stopAtErrors: true }).catch(
    (error: Error) => {
      throw error.name === "PasswordException" ? cannotRead(ENCRYPTED) : error;
    },
  );
  try {
    const { OPS } = await getResolvedPDFJS();
    const pictures = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
    const pages: Fragment[][] = [];
    const scanned: number[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const fragments = fragmentsOf(
        items.filter((item) => "str" in item),
        page.getViewport({ scale: 1 }),
      );
      pages.push(fragments);
      // A scanner may stamp a page number or its own name on the picture.
      const bare = fragments.map(({ text }) => text).join("").length < 30;
      if (bare && (await page.getOperatorList()).fnArray.some((op) => pictures.includes(op)))
        scanned.push(number);
      page.cleanup();
    }
    if (pages.every((fragments, at) => fragments.length === 0 || scanned.includes(at + 1))) {
      throw cannotRead(
        "It has no text layer, so it is probably a scan. Run text recognition (OCR) on it, or add the original.",
      );
    }
    // A picture on the first page of a longer doc is its cover.
    const scannedPages = scanned.filter((number) => number > 1 || pages.length <= 2);
    return { text: pagesToMarkdown(withoutRunningHeads(pages)), scannedPages };
  } finally {
    await pdf.destroy();
  }
}
