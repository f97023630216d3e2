import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import iconv from "iconv-lite";
import { afterAll, expect, it } from "vitest";
import { decodeText, encodeLike } from "../../src/docs/encoding.js";
import { readFolder } from "../../src/docs/folder.js";

const dir = mkdtempSync(join(tmpdir(), "suresend-folder-"));
afterAll(() => rmSync(dir, { recursive: true }));

it("reads the docs of a folder, names what it cannot, and passes over the rest", async () => {
  for (const path of ["b.MD", "eu/a.txt", "huge.md", "logo.png", ".git/a.md", "~$a.docx"]) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), "Text.");
  }
  truncateSync(join(dir, "huge.md"), 21 * 2 ** 20);
  symlinkSync(dir, join(dir, "eu/loop"));
  symlinkSync(join(dir, "nowhere"), join(dir, "gone.md"));
  const { docs, unreadable } = await readFolder(dir);
  expect(docs.map(({ path }) => path)).toEqual(["b.MD", "eu/a.txt"]);
  expect(unreadable.map(({ path, cause }) => `${path}: ${cause}`)).toEqual([
    expect.stringMatching(/^gone.md: .*ENOENT/),
    expect.stringMatching(/^huge.md: .*20 MB/),
  ]);
});

it("refuses a folder that is not there", async () => {
  await expect(readFolder(join(dir, "none"))).rejects.toThrow("does not exist");
});

it.each([
  ["utf8", false],
  ["utf8", true],
  ["utf16le", true],
  ["utf16be", true],
  ["windows-1252", false],
])("writes a change back as %s (marked: %s) with every other byte kept", (encoding, addBOM) => {
  const saved = (days) => iconv.encode(`L’été : 5 €\r\n${days} jours\n`, encoding, { addBOM });
  expect(decodeText(saved(30))).toBe("L’été : 5 €\r\n30 jours\n");
  expect(encodeLike(saved(30), decodeText(saved(30)).replace("30", "14"))).toEqual(saved(14));
});

it("does not write what an encoding cannot hold", () => {
  expect(encodeLike(iconv.encode("été", "windows-1252"), "été → hiver")).toBeUndefined();
});
