import { toast } from "./popups.js";

const query = new URLSearchParams(location.search);

/** `screen` comes from the server; the rest is where the user is looking. */
export const state = {
  role: query.get("as") ?? "agent",
  /** A channel's id or place, or "home". */
  place: query.get("in") ?? "support",
  thread: undefined,
  screen: undefined,
};

export const changes = new EventTarget();

export function show(change) {
  Object.assign(state, change);
  changes.dispatchEvent(new Event("change"));
}

export const personOf = (id) => state.screen.people.find((person) => person.id === id);
export const channelOf = (id) => state.screen.channels.find((each) => each.id === id || each.place === id);
export const appUser = () => state.screen.people.find((person) => person.isBot);

async function request(path, query, options) {
  const address = `/page/${path}?${new URLSearchParams({ as: state.role, ...query })}`;
  const response = await fetch(address, options).catch(() => {
    throw new Error("SureSend has stopped. Start it again, then reload this page.");
  });
  const body = await response.json();
  if (!response.ok) throw new Error(body.detail ?? body.error);
  return body;
}

let latest = 0;

export async function refresh() {
  const mine = ++latest;
  const screen = await request("screen").catch((error) => toast(error.message));
  // An answer that was overtaken may belong to the previous person.
  if (screen && mine === latest) show({ screen });
}

/** Does something as the current person. Resolves to whether Slack took it. */
export async function act(action) {
  try {
    await request("action", {}, { method: "POST", body: JSON.stringify(action) });
    return true;
  } catch (error) {
    toast(error.message);
    return false;
  }
}

/** Resolves to the file's id. */
export async function upload(file) {
  return (await request("upload", { name: file.name }, { method: "POST", body: file })).id;
}

export function become(role) {
  state.role = role;
  state.thread = undefined;
  return refresh();
}

export function navigate(place, thread) {
  show({ place, thread });
}
