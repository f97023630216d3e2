import type { WorkerAnswer, WorkerCalls } from "../messages.js";
import { connect, connection, disconnect, status } from "./connection.js";
import { callServer, Refused } from "./server.js";
import { runOnGrantedSites, tell, turnOff, turnOn } from "./sites.js";

type Sender = chrome.runtime.MessageSender;
type Answers = {
  [Name in keyof WorkerCalls]: (
    request: WorkerCalls[Name]["request"],
    sender: Sender,
  ) => Promise<WorkerCalls[Name]["answer"]>;
};

const ANSWERS: Answers = {
  check: async ({ withTicket, ...request }, sender) =>
    callServer(await connection(), "check", { ...request, page: withTicket ? pageOf(sender) : undefined }),
  followUp: async (request) => callServer(await connection(), "follow-up", request),
  me: async () => callServer(await connection(), "me", {}),
  status,
  connect,
  disconnect,
};

/** Without its query and fragment, which name no ticket and may hold anything. */
function pageOf({ tab }: Sender): string | undefined {
  return tab?.url?.split(/[?#]/)[0];
}

async function answer<Name extends keyof WorkerCalls>(
  { name, request }: { name: Name; request: WorkerCalls[Name]["request"] },
  sender: Sender,
): Promise<WorkerAnswer<unknown>> {
  try {
    return { ok: true, value: await ANSWERS[name](request, sender) };
  } catch (error) {
    if (error instanceof Refused) return { ok: false, code: error.code, message: error.message };
    return { ok: false, code: "INTERNAL", message: `The extension failed: ${error}` };
  }
}

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  // Only the extension's own pages may use the token. A content script shares a process with the page.
  if (sender.origin !== location.origin) return false;
  void answer(message, sender).then(respond);
  return true;
});

chrome.commands.onCommand.addListener((_, tab) => void tell(tab, { kind: "shortcut" }));
chrome.permissions.onAdded.addListener(({ origins = [] }) => void turnOn(origins));
chrome.permissions.onRemoved.addListener(({ origins = [] }) => void turnOff(origins));

chrome.runtime.onInstalled.addListener(({ reason }) => {
  void runOnGrantedSites();
  if (reason === "install") void chrome.runtime.openOptionsPage();
});
