import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { RunningApp } from "../../src/app.js";
import { startTestApp, type TestApp, writeFiles } from "../support/app.js";
import { returnsDoc, WORKSPACE } from "./fixture.js";

describe.skipIf(!process.env.TEST_DATABASE_URL)("two replicas on one PostgreSQL", () => {
  let test: TestApp;
  let second: RunningApp;
  const patiently = { timeout: 20_000 };
  const returnsOn = async (app: RunningApp) => (await app.docs.open(WORKSPACE)).get("returns.md", "all");

  async function editOn(app: RunningApp, days: number, hash = "") {
    const edit = { workspace: WORKSPACE, path: "returns.md", hash, text: returnsDoc(days), by: "U0OWNER" };
    return (await app.docs.edit({ ...edit, standing: "keep" })).state;
  }

  beforeAll(async () => {
    test = await startTestApp({ docs: { "returns.md": returnsDoc(30) } });
    second = await test.startReplica();
  });
  afterAll(() => test.stop());

  it("hands an edit to the one that keeps the folder, and both go by it at once", async () => {
    expect(await editOn(second, 45, (await returnsOn(second))?.hash)).toBe("saved");
    expect(await readFile(join(test.docsDir, "returns.md"), "utf8")).toBe(returnsDoc(45));
    for (const app of [test.app, second]) expect((await returnsOn(app))?.text).toBe(returnsDoc(45));
  });

  it("saves one of two edits made on different replicas", async () => {
    const hash = (await returnsOn(second))?.hash;
    const states = await Promise.all([editOn(test.app, 50, hash), editOn(second, 60, hash)]);
    expect(states.toSorted()).toEqual(["changed", "saved"]);
  });

  it("has the other take over the folder when its watcher stops", async () => {
    await test.app.stop();
    await writeFiles(test.docsDir, { "returns.md": returnsDoc(90) });
    await expect.poll(() => returnsOn(second), patiently).toMatchObject({ text: returnsDoc(90) });
    expect(await editOn(second, 14, (await returnsOn(second))?.hash)).toBe("saved");
  });
});
