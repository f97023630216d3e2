import type { ToPage } from "../messages.js";

const FILES = ["content/main.js"];

let turn = Promise.resolve();

/** The sites that are turned on are exactly those that the browser has granted. */
export function runOnGrantedSites(): Promise<void> {
  const register = async (): Promise<void> => {
    const { origins: matches = [] } = await chrome.permissions.getAll();
    await chrome.scripting.unregisterContentScripts();
    if (matches.length === 0) return;
    await chrome.scripting.registerContentScripts([
      { id: "reply-box", js: FILES, matches, allFrames: true, matchOriginAsFallback: true },
    ]);
  };
  turn = turn.then(register, register);
  return turn;
}

/** Pages that are already open start too, since reloading one could lose a draft. */
export async function turnOn(sites: string[]): Promise<void> {
  await runOnGrantedSites();
  const tabs = sites.length > 0 ? await chrome.tabs.query({ url: sites }) : [];
  await Promise.allSettled(
    tabs.map(({ id: tabId = -1 }) =>
      chrome.scripting.executeScript({ target: { tabId, allFrames: true }, files: FILES }),
    ),
  );
}

export async function turnOff(sites: string[]): Promise<void> {
  await runOnGrantedSites();
  await Promise.all((await chrome.tabs.query({})).map((tab) => tell(tab, { kind: "turnedOff", sites })));
}

/** Most tabs have no content script to hear it. */
export async function tell(tab: chrome.tabs.Tab | undefined, message: ToPage): Promise<void> {
  if (tab?.id !== undefined) await chrome.tabs.sendMessage(tab.id, message).catch(() => {});
}
