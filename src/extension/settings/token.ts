import { byId } from "../dom.js";
import { askWorker, type WorkerAnswer, type WorkerCalls } from "../messages.js";

const server = byId<HTMLInputElement>("server");
const token = byId<HTMLInputElement>("token");

export async function showToken(): Promise<void> {
  byId("connect").addEventListener("submit", async (event) => {
    event.preventDefault();
    byId("status").textContent = "Connecting…";
    show(await askWorker("connect", { server: server.value, token: token.value }));
  });
  byId("disconnect").addEventListener("click", async () => {
    await askWorker("disconnect", undefined);
    show(undefined);
  });

  const status = await askWorker("status", undefined);
  if (status.ok) server.value = status.value.server;
  show(status.ok && status.value.hasToken ? await askWorker("me", undefined) : undefined);
}

function show(me: WorkerAnswer<WorkerCalls["me"]["answer"]> | undefined): void {
  byId("connect").hidden = Boolean(me?.ok);
  byId("disconnect").hidden = !me?.ok;
  if (!me?.ok) {
    byId("status").textContent = me?.message ?? "";
    return;
  }
  const { name, expiresAt } = me.value;
  const until = expiresAt && new Date(expiresAt).toLocaleDateString(undefined, { dateStyle: "long" });
  byId("status").textContent = `Connected as ${name}${until ? `, until ${until}` : ""}.`;
  token.value = "";
}
