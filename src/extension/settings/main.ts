import { byId } from "../dom.js";
import { showSites } from "./sites.js";
import { showToken } from "./token.js";

async function showShortcut(): Promise<void> {
  const keys = (await chrome.commands.getAll()).find(({ name }) => name === "check")?.shortcut;
  if (keys) byId("shortcut").textContent = `, or ${keys}`;
}

void Promise.all([showToken(), showSites(), showShortcut()]);
