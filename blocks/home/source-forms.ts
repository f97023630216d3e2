import {
  ANNOUNCEMENT_DAYS,
  type Section,
  type SourceStatus,
} from "../../src/workflows/doc-store/source-settings.js";
import { context, escapeText, type Modal, modal, oneLine, plain, section } from "../text.js";
import { audienceInput, input, option, ownerInput } from "./inputs.js";

export const SOURCE_FORMS = {
  owner: "source.owner",
  section: "source.section",
  channels: "source.channels",
} as const;

export function defaultOwnerForm({ label }: SourceStatus, owner: string | undefined): Modal {
  const blocks = [
    section(`*${escapeText(label)}*`),
    ownerInput("Default owner", "Owns every doc here that names no owner, restricted ones too.", owner),
  ];
  return modal("Default owner", blocks, { callbackId: SOURCE_FORMS.owner, submit: "Save" });
}

export function sectionForm({ name, audience }: Section, groups: string[]): Modal {
  const choices = {
    nobody: option("Nobody: leave it out of checks", "nobody"),
    everyone: option("Everyone", "everyone"),
    groups: option("Only the groups below", "groups"),
  };
  const present = choices[audience === null ? "nobody" : audience.length === 0 ? "everyone" : "groups"];
  const element = {
    type: "radio_buttons" as const,
    options: Object.values(choices),
    initial_option: present,
  };
  const blocks = [
    section(`*${escapeText(oneLine(name), 300)}*\nSureSend cannot tell who may read this at its source.`),
    input("who", "Who may see its docs?", element, { optional: false }),
    audienceInput("Groups", "For everyone else, its docs do not exist.", groups, audience ?? []),
  ];
  return modal("Section audience", blocks, { callbackId: SOURCE_FORMS.section, submit: "Save" });
}

/** `fixed` are those of the server's settings. */
export function channelsForm(chosen: string[], fixed: string[]): Modal {
  const element = {
    type: "multi_conversations_select" as const,
    placeholder: plain("Choose channels"),
    filter: { include: ["public", "private"] as ["public", "private"] },
    ...(chosen.length > 0 && { initial_conversations: chosen }),
  };
  const hint = "Invite SureSend to each. Any agent may be shown their messages, even from a private channel.";
  const blocks = [
    section(
      `A new message in these channels counts as a planned change for ${ANNOUNCEMENT_DAYS} days. It never overrules a doc: a reply that differs from it becomes Double-check.`,
    ),
    input("channels", "Channels", element, { hint }),
    ...(fixed.length > 0
      ? [context(`Also, from the server's settings: ${fixed.map((id) => `<#${id}>`).join(", ")}`)]
      : []),
  ];
  return modal("Announcement channels", blocks, { callbackId: SOURCE_FORMS.channels, submit: "Save" });
}
