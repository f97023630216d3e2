import { button, byId, element, fill } from "../dom.js";
import { sitePattern } from "../messages.js";

const site = byId<HTMLInputElement>("site");

export async function showSites(): Promise<void> {
  byId("turn-on").addEventListener("submit", async (event) => {
    event.preventDefault();
    byId("site-problem").textContent = await turnOn(site.value.trim());
    await list();
  });
  const sites = await list();
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  const here = webOrigin(tab?.url ?? "");
  if (here && !sites.includes(sitePattern(here))) site.value = here;
}

/** Gives the problem, if any. The worker hears of the permission, and starts the site's pages. */
async function turnOn(address: string): Promise<string> {
  const origin = webOrigin(address.includes("://") ? address : `https://${address}`);
  if (!origin) return "Give the address of a website, such as https://desk.example.com.";
  const isGranted = await chrome.permissions.request({ origins: [sitePattern(origin)] }).catch(() => false);
  if (!isGranted) return "The browser did not allow it, so SureSend stays off there.";
  site.value = "";
  return "";
}

async function list(): Promise<string[]> {
  const { origins = [] } = await chrome.permissions.getAll();
  const rows = origins.map((pattern) => {
    const turnOff = button("Turn off", () => chrome.permissions.remove({ origins: [pattern] }).then(list));
    return element("div", { className: "row" }, element("span", {}, pattern.replace(/\/\*$/, "")), turnOff);
  });
  fill(byId("sites"), ...rows);
  return origins;
}

function webOrigin(address: string): string | undefined {
  return /^https?:\/\//.test(address) ? URL.parse(address)?.origin : undefined;
}
