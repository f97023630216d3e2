import { DomUtils, parseDocument } from "htmlparser2";
import { fromSymbolFont } from "./symbols.js";

type Tag = ReturnType<typeof DomUtils.getElementsByTagName>[number];
type Parent = Tag | ReturnType<typeof parseDocument>;
/** A run's properties by name, such as `w:strike`, each with its attributes. */
type Look = Record<string, Record<string, string>>;

const XML = { xmlMode: true, decodeEntities: false };
const MAX_STYLE_DEPTH = 20;

const all = (name: string, parent: Parent): Tag[] => DomUtils.getElementsByTagName(name, parent.children);
const child = (name: string, parent?: Tag): Tag | undefined =>
  parent && DomUtils.getElementsByTagName(name, parent.children, false, 1)[0];
const value = (name: string, parent?: Tag): string | undefined => child(name, parent)?.attribs["w:val"];
const tag = (xml: string): Tag => parseDocument(xml, XML).children[0] as Tag;

function lookOf(properties?: Tag): Look {
  return Object.fromEntries(
    (properties?.children ?? []).flatMap((node) => ("attribs" in node ? [[node.name, node.attribs]] : [])),
  );
}

/** What each style gives its text, with all that it is based on. */
export function readStyles(xml: string): Map<unknown, Look> {
  const styles = new Map<unknown, Tag>(
    all("w:style", parseDocument(xml, XML)).map((style) => [style.attribs["w:styleId"], style]),
  );
  const resolve = (style: Tag | undefined, depth: number): Look =>
    style && depth < MAX_STYLE_DEPTH
      ? {
          ...resolve(styles.get(value("w:basedOn", style) ?? ""), depth + 1),
          ...lookOf(child("w:rPr", style)),
        }
      : {};
  return new Map([...styles].map(([id, style]) => [id, resolve(style, 0)]));
}

/** Rewrites what the converter would misread: it knows no style's effects, double strike, symbol font or new text box. */
export function asShown(xml: string, styles: Map<unknown, Look>): string {
  const part = parseDocument(xml, XML);
  openTextBoxes(part);
  for (const run of all("w:r", part)) {
    let paragraph = run.parent as Tag | null;
    while (paragraph && paragraph.name !== "w:p") paragraph = paragraph.parent as Tag | null;
    const own = child("w:rPr", run);
    rewrite(run, {
      ...styles.get(value("w:pStyle", child("w:pPr", paragraph ?? undefined)) ?? ""),
      ...styles.get(value("w:rStyle", own) ?? ""),
      ...lookOf(own),
    });
  }
  return DomUtils.getOuterHTML(part, XML);
}

function rewrite(run: Tag, look: Look): void {
  const isOn = (name: string): boolean =>
    name in look && !/^(?:0|false|off)$/.test(look[name]?.["w:val"] ?? "");
  const set = (xml: string): void => {
    if (!child("w:rPr", run)) DomUtils.prependChild(run, tag("<w:rPr/>"));
    // The converter reads the first of a name.
    DomUtils.prependChild(child("w:rPr", run) as Tag, tag(xml));
  };
  if (isOn("w:vanish")) {
    // A field's marks stay, since they come in pairs.
    run.children = run.children.filter(
      (node) => "name" in node && /^w:(?:fldChar|instrText)$/.test(node.name),
    );
    return;
  }
  if (isOn("w:strike") || isOn("w:dstrike")) set("<w:strike/>");
  const lifted =
    Number(look["w:position"]?.["w:val"]) >= 4 && /^\d{1,2}$/.test(DomUtils.textContent(run).trim());
  if ((lifted || look["w:vertAlign"]?.["w:val"] === "superscript") && DomUtils.textContent(run))
    set('<w:vertAlign w:val="superscript"/>');
  const font = look["w:rFonts"]?.["w:ascii"] ?? look["w:rFonts"]?.["w:hAnsi"] ?? "";
  for (const node of [...run.children]) {
    if (!("attribs" in node)) continue;
    if (node.name === "w:noBreakHyphen") DomUtils.replaceElement(node, tag("<w:t>-</w:t>"));
    if (node.name === "w:sym") {
      const sign = String.fromCharCode(Number.parseInt(node.attribs["w:char"] ?? "", 16));
      const mark = fromSymbolFont(sign, node.attribs["w:font"] ?? "");
      if (mark !== sign) DomUtils.replaceElement(node, tag(`<w:t>${mark}</w:t>`));
    }
    for (const words of node.name === "w:t" && font ? node.children : []) {
      if ("data" in words)
        words.data = words.data.replace(/&#(\w+);|&\w+;|[^&]+/g, (piece, code?: string) => {
          if (!piece.startsWith("&")) return fromSymbolFont(piece, font);
          const sign = String.fromCharCode(Number(`0${code}`));
          const mark = fromSymbolFont(sign, font);
          return mark === sign ? piece : mark;
        });
    }
  }
}

/** Word writes a text box twice, in its new form and its old; other programs write only the new. */
function openTextBoxes(part: Parent): void {
  for (const both of all("mc:AlternateContent", part)) {
    const [newer, older] = [child("mc:Choice", both), child("mc:Fallback", both)];
    if (newer && all("w:txbxContent", newer).length > 0) {
      if (older) DomUtils.removeElement(older);
      newer.name = "mc:Fallback";
    }
  }
  for (const drawing of all("w:drawing", part)) {
    const boxes = all("w:txbxContent", drawing);
    if (boxes.length === 0) continue;
    const old = tag("<w:pict/>");
    for (const box of boxes) DomUtils.appendChild(old, box);
    DomUtils.replaceElement(drawing, old);
  }
}
