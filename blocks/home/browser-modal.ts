import type { Token } from "../../db/tokens.js";
import { PERSONAL_TOKEN_DAYS } from "../../src/workflows/personal-tokens.js";
import { type Block, button, context, divider, type Modal, modal, richText, section, when } from "../text.js";

export const BROWSER_ACTIONS = { open: "browser.open", create: "browser.create", revoke: "browser.revoke" };

const TITLE = "Connect your browser";

export function browserRow(): Block {
  const text = "Check a reply where you write it, with the extension for Chrome and Edge.";
  return section(text, button(TITLE, BROWSER_ACTIONS.open));
}

export function tokensModal(tokens: Token[], now: Date): Modal {
  const lead =
    "SureSend's extension adds a button to your help desk's reply box. Ask an admin for the " +
    `extension, then give it a token. A token checks as you, and lasts ${PERSONAL_TOKEN_DAYS} days.`;
  return modal(TITLE, [
    section(lead, button("Make a token", BROWSER_ACTIONS.create, undefined, { style: "primary" })),
    ...tokens.flatMap(({ id, createdAt, expiresAt }) => {
      const ends =
        expiresAt && `${expiresAt > now ? "Expires" : "Expired"} ${when(expiresAt, "{date_short}")}`;
      const revoke = button("Revoke", BROWSER_ACTIONS.revoke, id, { style: "danger" });
      return [divider, section(`*Made ${when(createdAt)}*\n${ends ?? ""}`, revoke)];
    }),
  ]);
}

export function newTokenModal(secret: string, serverUrl: string | undefined): Modal {
  return modal(TITLE, [
    section("Copy this token, click SureSend's icon in your browser's toolbar, and paste it there."),
    richText(secret, "preformatted"),
    ...(serverUrl
      ? [section("If it asks for the server's address:"), richText(serverUrl, "preformatted")]
      : []),
    context("The token is not shown again. Keep it to yourself: it can read every doc that you can."),
  ]);
}
