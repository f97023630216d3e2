import { decodeHTMLStrict } from "entities";
import type { Span } from "../../engine/reading.js";
import { ATTRIBUTES } from "../markup/hidden.js";
import { HOLE } from "../markup/marks.js";

/** Targets of `[text][name]` links, by lower-case name. */
export type LinkTargets = ReadonlyMap<string, string>;

export interface Plain {
  text: string;
  /** The source of a stretch of `text`, with the markup that hugs it. */
  sourceOf(span: Span): Span;
}

const TARGET = String.raw`\((?:[^()\n]|\([^()\n]{0,200}\)){0,1500}\)`;
// Every repetition is bounded, so that no text can make the search slow.
const MARKUP = new RegExp(
  [
    String.raw`\\(?<escaped>[!-/:-@[-\x60{-~])`,
    String.raw`\x60{1,2}(?<code>[^\x60]{1,500})\x60{1,2}`,
    String.raw`!\[[^[\]]{0,300}\]${TARGET}|\[\^[\w-]{1,20}\]:?|\[![A-Za-z]{1,12}\]|\{#[\w-]{1,80}\}`,
    String.raw`\{:[^{}\n]{1,200}\}|(?<=\))\{ ?(?:\.[a-z]|\w+=)[^{}\n]{1,200}\}`,
    String.raw`<sup(?:\s[^<>]{0,200})?>(?<raised>.{0,200}?)</sup>|(?<superscript>[⁰¹²³⁴-⁹]{1,3})`,
    String.raw`\[(?<label>(?:[^[\]]|\[[^[\]]{0,300}\]|\[\[[^[\]]{0,300}\]\]){0,500})\](?:(?<target>${TARGET})|\[(?<name>[^[\]]{0,80})\])`,
    String.raw`<(?:mailto:)?(?<address>https?://[^\s<>]{1,500}|[^\s<>@]{1,64}@[^\s<>]{1,200})>`,
    String.raw`<a\s[^<>]{0,300}?href=["'](?<href>[^"'<>]{1,500})["'][^<>]{0,300}>(?<linked>[^<]{0,300})</a>`,
    String.raw`~~(?=\S)(?<struck>[^~]{1,500})~~|<(?:del|s|strike)>(?<deleted>[^<]{1,500})</(?:del|s|strike)>`,
    String.raw`</?(?<tag>[a-zA-Z][\w.:-]{0,40})(?:\s${ATTRIBUTES})?/?>`,
    String.raw`&(?<entity>#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,30});`,
    String.raw`(?<stars>\*{1,3}|(?<![\p{L}\p{N}_])_{1,3}(?!_)|(?<!_)_{1,3}(?![\p{L}\p{N}_]))`,
    String.raw`(?<space>\\?\r?\n(?:[ \t]{0,40}>){0,9}\s*|\s{2,}|[^\S ])`,
    String.raw`[\u00AD\u200B-\u200F\u202A-\u202E\u2060-\u2069\u{E0000}-\u{E007F}]+`,
  ].join("|"),
  "gu",
);
const HTML_TAG =
  /^(?:a|b|i|u|em|strong|span|sup|sub|small|mark|font|code|kbd|abbr|ins|svg|(br|p|div|li|ul|ol|t[dhr]|img|hr|h\d|details|summary|aside|blockquote|center|section))$/;

/** Markdown's words without its markup, and the way back to the source. */
export function readInline(source: string, targets?: LinkTargets): Plain {
  // Each mark is where a replacement starts and ends, in the text and in the source.
  const marks: { text: Span; source: Span }[] = [];
  let text = "";
  let done = 0;
  let last = " ";
  for (const found of source.matchAll(MARKUP)) {
    if (found.index > done) last = source.charAt(found.index - 1);
    text += source.slice(done, found.index);
    done = found.index + found[0].length;
    let words = replacement(found, source, targets);
    if (words === " " && (last === " " || source[done] === " ")) words = "";
    marks.push({
      text: { start: text.length, end: text.length + words.length },
      source: { start: found.index, end: done },
    });
    text += words;
    last = words.at(-1) ?? last;
  }
  text += source.slice(done);

  const offset = (at: number, side: "start" | "end"): number => {
    const passed = (mark: Span): boolean => (side === "start" ? mark.start < at : mark.end <= at);
    let low = 0;
    for (let high = marks.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (passed((marks[middle] as (typeof marks)[number]).text)) low = middle + 1;
      else high = middle;
    }
    const within = marks[side === "start" ? low - 1 : low];
    if (within && within.text.start < at && at < within.text.end) return within.source[side];
    const before = marks[low - 1];
    return before ? before.source.end + at - before.text.end : at;
  };
  return {
    text,
    sourceOf(span) {
      let [start, end] = [offset(span.start, "start"), offset(span.end, "end")];
      while (start < end && /\s/.test(source.charAt(start))) start++;
      while (end > start && /\s/.test(source.charAt(end - 1))) end--;
      return { start, end };
    },
  };
}

export function plainText(source: string, targets?: LinkTargets): string {
  return readInline(source, targets).text.trim();
}

function replacement(found: RegExpExecArray, source: string, targets?: LinkTargets): string {
  const {
    escaped,
    code,
    label,
    target,
    name,
    address,
    href,
    linked,
    struck,
    deleted,
    tag,
    entity,
    stars,
    space,
  } = found.groups ?? {};
  if (space) return " ";
  const raised = found.groups?.raised ?? found.groups?.superscript?.normalize("NFKC");
  if (raised !== undefined)
    return readRaised(plainText(raised), source.slice(Math.max(0, found.index - 20), found.index));
  if (stars) return isEmphasis(source, found.index, stars) ? "" : stars;
  if (label !== undefined) {
    const to = target?.slice(1, -1) ?? targets?.get((name || label).toLowerCase());
    return to === undefined ? found[0] : withAddress(plainText(label), to);
  }
  if (href) return withAddress(plainText(linked ?? ""), href);
  if (entity) return decodeEntity(entity)?.replace(/\s/, " ") ?? found[0];
  if (tag) {
    const known = HTML_TAG.exec(tag.toLowerCase());
    if (known) return known[1] ? " " : "";
    // "<customer name>" in a macro is text; components are capitalised, closed or have props.
    return /^<\/|\/>$|=|^<[A-Z][a-z]\w*>$/.test(found[0]) ? "" : found[0];
  }
  // Struck-out words are a rule that no longer holds.
  if (struck ?? deleted) return "";
  return escaped ?? code?.replace(/\s+/g, " ") ?? address ?? "";
}

/** Raised cents and powers are part of a value. A footnote's mark is not, and must never join its digits. */
function readRaised(words: string, before: string): string {
  if (/^\d\d$/.test(words) && /[$€£] ?\d[\d,]*\.?$/.test(before))
    return before.endsWith(".") ? words : `.${words}`;
  if (/^[23]$/.test(words) && /(?:\b|\d)(?:[ckm]?m|ft|in|yd|mi)$/.test(before))
    return words === "2" ? "²" : "³";
  if (/^-?\d+$/.test(words) && /(?:^|[\s(x×])(?:10|2)$/.test(before) && !/[$€£] \d+$/.test(before))
    return `^${words}`;
  if (/^(?:st|nd|rd|th|e|er|re|ème|o|TM|[®™])$/.test(words)) return words;
  return /^[[(]?(?:[\d, ]{0,8}|[a-z]|[*†‡§]+)[\])]?$/.test(words) ? "" : ` ${words}`;
}

function isEmphasis(source: string, at: number, stars: string): boolean {
  if (stars.startsWith("_")) {
    // One that joins a name is emphasis only with a partner on that side of it.
    const closes = /[.:]/.test(source.charAt(at - 1)) && /^\W*_/.test(source);
    if (!closes && /[\p{L}\p{N}]/u.test(source.charAt(at + stars.length))) {
      const rest = source.slice(at + stars.length, at + 3000);
      const [next = ""] = /\s_+(?=[\p{L}\p{N}])|_(?![\p{L}\p{N}_])/u.exec(rest) ?? [];
      return next === "_" || (next !== "" && stars.length > 1) || (at === 0 && /[.:]_/.test(rest));
    }
    if (/[\p{L}\p{N}]/u.test(source.charAt(at - 1))) {
      return /(?<![\p{L}\p{N}_])_/u.test(source.slice(Math.max(0, at - 3000), at));
    }
    return !/^\s\s$/.test(source.charAt(at - 1) + source.charAt(at + 1));
  }
  if (stars.length > 1) return true;
  const around = source.charAt(at - 1) + source.charAt(at + 1);
  if (/^(?:\s\s|\d\d)$/.test(around)) return false;
  // A lone star points to a footnote.
  return (source.slice(Math.max(0, at - 500), at) + source.slice(at + 1, at + 500)).includes(stars);
}

function decodeEntity(entity: string): string | undefined {
  if (!entity.startsWith("#")) {
    const written = `&${entity};`;
    const decoded = decodeHTMLStrict(written);
    return decoded === written ? undefined : decoded;
  }
  const point = Number(entity.replace("#", "0"));
  return point > 8 && point <= 0x10ffff ? String.fromCodePoint(point) : undefined;
}

const CONTACT_PAGE =
  /^https?:\/\/[^?#]{1,80}\/(?:contact|support|requests\/new|nous-contacter)[\w-]{0,12}\/?$/i;

/** A reply may give the address that a doc only links to. */
function withAddress(label: string, target: string): string {
  const [to = ""] = target
    .trim()
    .replace(/^<|>$/g, "")
    .split(/\s+["']/);
  const address = /^(?:mailto|tel|sms):([^?]+)/i.exec(to)?.[1] ?? CONTACT_PAGE.exec(to)?.[0];
  if (!address || address.includes(HOLE)) return label;
  const bare = (text: string): string => text.toLowerCase().replace(/^https?:|[^\p{L}\p{N}]/gu, "");
  if (bare(label).includes(bare(address))) return label;
  return label ? `${label} (${address})` : address;
}
