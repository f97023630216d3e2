import { h } from "./dom.js";
import { withEmoji } from "./emoji.js";
import { channelOf, personOf, state } from "./store.js";

const STYLES = { "*": "b", _: "i", "~": "s" };
const INLINE =
  /`(?<code>[^`\n]+)`|<(?<target>[^<>|]+)(?:\|(?<label>[^<>]*))?>|(?<![\p{L}\p{N}])(?<mark>[*_~])(?<styled>(?!\s)[^\n]*?\S)\k<mark>(?![\p{L}\p{N}])/gu;

export function decode(text) {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

/** A Block Kit text object. */
export function drawText(object) {
  if (!object) return undefined;
  if (object.type === "mrkdwn") return drawMrkdwn(object.text);
  return object.emoji === false ? decode(object.text) : withEmoji(decode(object.text));
}

export function drawMrkdwn(text) {
  return text.split(/\n?```\n?(.*?)\n?```\n?/s).map((part, index) => {
    return index % 2 ? h("pre", {}, decode(part)) : drawQuotes(part);
  });
}

function drawQuotes(text) {
  return text.split(/((?:^(?:>|&gt;).*\n?)+)/m).map((part, index) => {
    return index % 2
      ? h("blockquote", {}, drawInline(part.replace(/^(>|&gt;) ?/gm, "").trimEnd()))
      : drawInline(part);
  });
}

function drawInline(text) {
  const nodes = [];
  let done = 0;
  for (const { 0: whole, index, groups } of text.matchAll(INLINE)) {
    nodes.push(withEmoji(decode(text.slice(done, index))));
    if (groups.code) nodes.push(h("code", {}, decode(groups.code)));
    else if (groups.mark) nodes.push(h(STYLES[groups.mark], {}, drawInline(groups.styled)));
    else nodes.push(drawBracketed(decode(groups.target), groups.label && decode(groups.label)));
    done = index + whole.length;
  }
  return [...nodes, withEmoji(decode(text.slice(done)))];
}

function drawBracketed(target, label) {
  const [kind, ...parts] = target.split("^");
  if (kind === "!date") return formatDate(Number(parts[0]), parts[1] ?? "");
  if (kind === "!subteam") return mention(parts[0]);
  return /^[@#!]/.test(target) ? mention(target.slice(1)) : link(target, label);
}

/** A person, group or channel by its id, or a word such as "here". */
export function mention(id) {
  const group = state.screen.groups.find((each) => each.id === id);
  const channel = channelOf(id);
  return h(
    "span.mention",
    {},
    channel ? `#${channel.name}` : `@${personOf(id)?.name ?? group?.handle ?? id}`,
  );
}

export const isWebLink = (url) => /^(https?:\/\/|mailto:)/i.test(url ?? "");

export function link(url, label) {
  if (!isWebLink(url)) return label || url;
  return h("a", { href: url, title: url, target: "_blank", rel: "noopener noreferrer" }, label || url);
}

export function formatDate(seconds, format) {
  const date = new Date(seconds * 1000);
  const day = (options) => date.toLocaleDateString("en", { day: "numeric", year: "numeric", ...options });
  return format.replace(/\{(\w+)\}/g, (_all, token) => {
    if (token.startsWith("time")) return date.toLocaleTimeString("en", { timeStyle: "short" });
    if (token.endsWith("_pretty") && date.toDateString() === new Date().toDateString()) return "today";
    if (token === "date_num") return date.toLocaleDateString("en-CA");
    return day({ month: token.startsWith("date_short") || token === "ago" ? "short" : "long" });
  });
}
