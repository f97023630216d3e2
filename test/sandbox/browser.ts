import { existsSync } from "node:fs";
import { chromium } from "playwright-core";

const CANDIDATES = [
  process.env.CHROMIUM_PATH,
  "/usr/bin/chromium",
  "/usr/bin/chromium-browser",
  "/usr/bin/google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  chromium.executablePath(),
];
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
  (each) => `--disable-${each}`,
);

const executablePath = CANDIDATES.find((path) => path && existsSync(path));

/** Says so when there is none, so that a skipped test is not mistaken for a passed one. */
export function hasBrowser() {
  if (!executablePath)
    process.stderr.write("SKIPPED: the page's tests need Chromium. Install it or set CHROMIUM_PATH.\n");
  return Boolean(executablePath);
}

/** A browser with the extension in this folder loaded. */
export function openWithExtension(folder) {
  const loading = [`--disable-extensions-except=${folder}`, `--load-extension=${folder}`];
  return chromium.launchPersistentContext("", {
    executablePath,
    args: [...QUIET, "--no-first-run", ...loading],
    viewport: { width: 1200, height: 760 },
  });
}

/** `problems` collects script errors and requests to any other site, which are blocked. */
export async function openPage(url) {
  const browser = await chromium.launch({ executablePath, args: [...QUIET, "--no-first-run"] });
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  await page.route(
    (address) => address.origin !== new URL(url).origin,
    (route) => {
      problems.push(route.request().url());
      return route.abort();
    },
  );
  await page.goto(url);
  return { page, problems, close: () => browser.close() };
}
