import { h } from "./dom.js";
import { withEmoji } from "./emoji.js";
import { formatDate, link, mention } from "./text.js";

const STYLES = { code: "code", bold: "b", italic: "i", strike: "s", underline: "u" };
const PARTS = { rich_text_section: "div", rich_text_quote: "blockquote", rich_text_preformatted: "pre" };

export function drawRichText(part) {
  if (part.type !== "rich_text_list") return h(PARTS[part.type], {}, part.elements.map(drawStyled));
  const items = part.elements.map((item) => h("li", {}, item.elements.map(drawStyled)));
  const list =
    part.style === "ordered" ? h("ol", { start: (part.offset ?? 0) + 1 }, items) : h("ul", {}, items);
  list.style.marginLeft = `${(part.indent ?? 0) * 24}px`;
  return part.border ? h("blockquote", {}, list) : list;
}

function drawStyled(element) {
  const styles = Object.keys(STYLES).filter((style) => element.style?.[style]);
  return styles.reduce((inner, style) => h(STYLES[style], {}, inner), drawInline(element));
}

function drawInline(element) {
  switch (element.type) {
    case "text":
      return element.text;
    case "link":
      return link(element.url, element.text);
    case "emoji":
      return withEmoji(`:${element.name}:`);
    case "date":
      return formatDate(element.timestamp, element.format);
    default:
      return mention(element.user_id ?? element.channel_id ?? element.usergroup_id ?? element.range);
  }
}
