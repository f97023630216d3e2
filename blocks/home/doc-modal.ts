import { leftOutLine, linesAsRead } from "../../src/docs/as-read.js";
import type { DocKind } from "../../src/engine/doc-meta.js";
import type { OpenedDoc } from "../../src/workflows/doc-store/browse.js";
import {
  actions,
  type Block,
  button,
  clip,
  context,
  divider,
  escapeText,
  link,
  type Modal,
  modal,
  mrkdwn,
  richText,
  section,
  when,
} from "../text.js";
import { editableParts } from "./text-parts.js";
import { audienceWords, causeWords, day, dotted, ownerWords, stateWords } from "./words.js";

const PREVIEW = 6000;
const PREVIEW_PASSAGES = 200;
const LEFT_OUT_SHOWN = 10;

export const KINDS: Record<DocKind, string> = {
  policy: "Policy",
  sop: "Procedure",
  macro: "Macro",
  release_note: "Release note",
  slack: "Announcement",
};

export function docModal(doc: OpenedDoc): Modal {
  const { meta, state } = doc;
  const status = [stateWords(state), state.is === "unreadable" && causeWords(state.why)].filter(Boolean);
  const fields = [
    `*Owner*\n${meta.owner ? ownerWords(meta.owner) : "Nobody, so admins look after it"}`,
    `*Audience*\n${audienceWords(meta.audience)}`,
    `*Kind*\n${KINDS[meta.kind]}`,
    meta.expires ? `*Review by*\n${day(meta.expires)}` : `*Source*\n${escapeText(doc.source)}`,
  ];
  const changed = doc.changedBy
    ? `saved by <@${doc.changedBy}> ${when(doc.changedAt)}`
    : `read ${when(doc.changedAt)}`;
  return modal("Doc", [
    section([`*${link(meta.title, meta.url)}*`, ...status].join("\n")),
    { type: "section", fields: fields.map((text) => mrkdwn(text)) },
    ...(doc.mayEdit ? controls(doc) : [context("Its owner or an admin can change it.")]),
    divider,
    ...leftOut(doc),
    ...preview(doc),
    context(dotted(doc.file && escapeText(doc.file, 300), `This version ${changed}`)),
  ]);
}

function controls(doc: OpenedDoc): Block[] {
  const { state, isAnnouncement } = doc;
  if (state.is === "removed")
    return actions(button("Restore", "doc.act.restore", "restore", { style: "primary" }));
  const assign = button("Owner and audience", "doc.assign");
  if (isAnnouncement) return actions(button("Dismiss", "doc.act.remove", "remove"), assign);

  const readable = state.is !== "unreadable";
  const tooLong = !editableParts(doc.text?.slice(doc.bodyStart) ?? "");
  const whyNoEdit =
    doc.whyUnwritable ?? (tooLong ? "It is too long to edit in Slack. Edit the original." : undefined);
  const confirm = {
    title: "Remove this doc?",
    text: "Checks will no longer use it. Its original stays where it is, and you can restore it from the Docs tab.",
    yes: "Remove",
  };
  return [
    ...actions(
      readable && !whyNoEdit && button("Edit", "doc.edit"),
      readable && state.is !== "outdated" && button("Verify", "doc.act.verify", "verify"),
      readable &&
        (state.is === "outdated"
          ? button("Mark as current", "doc.act.current", "current")
          : button("Flag as outdated", "doc.act.outdated", "outdated")),
      assign,
      button("Remove", "doc.act.remove", "remove", { style: "danger", confirm }),
    ),
    ...(readable && whyNoEdit ? [context(escapeText(whyNoEdit))] : []),
  ];
}

function leftOut({ meta: { leftOut = [] }, state }: OpenedDoc): Block[] {
  if (leftOut.length === 0 || state.is === "unreadable") return [];
  const lines = leftOut.slice(0, LEFT_OUT_SHOWN).map((one) => `• ${escapeText(leftOutLine(one), 200)}`);
  const more = leftOut.length - lines.length;
  return [section(["*Left out*", ...lines, ...(more > 0 ? [`…and ${more} more.`] : [])].join("\n"))];
}

/** A removed doc has no passages, so it is shown as written. */
function preview({ text = "", bodyStart, state, passages }: OpenedDoc): Block[] {
  const asRead = [...linesAsRead(passages.slice(0, PREVIEW_PASSAGES))].join("\n");
  const body = asRead || text.slice(bodyStart).replaceAll("\r\n", "\n").trim();
  if (!body || state.is === "unreadable") return [];
  const isCut = body.length > PREVIEW || passages.length > PREVIEW_PASSAGES;
  const about = [
    asRead && "As SureSend reads it, with line numbers.",
    isCut && "This is only its beginning.",
  ].filter(Boolean);
  return [
    richText(clip(body, PREVIEW), "preformatted"),
    ...(about.length > 0 ? [context(about.join(" "))] : []),
  ];
}
