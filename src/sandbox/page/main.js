import { makeComposer } from "./composer.js";
import { byId } from "./dom.js";
import { showGuide } from "./guide.js";
import { showMessages } from "./messages.js";
import { showHeading, showPeople, showSidebar, titleOf } from "./navigation.js";
import { act, appUser, changes, channelOf, navigate, refresh, show, state } from "./store.js";
import { showHome, showModal } from "./views.js";

const composer = makeComposer(byId("composer"));
const replyComposer = makeComposer(byId("reply-composer"));
const noticed = new Set();
let homeOpenFor;

/** The channel on screen; undefined on the Home tab. */
function openChannel() {
  const { dm, channels } = state.screen;
  if (dm && state.place === "home") return undefined;
  return channelOf(state.place === "dm" ? dm : state.place) ?? channels[0];
}

function showChannel(channel) {
  const messages = state.screen.messages.filter((each) => each.channel === channel.id);
  const title = titleOf(channel);
  const intro = { title, text: channel.name ? `${channel.topic}.` : `Your messages with ${title}.` };
  composer.aim({ channel: channel.id }, `Message ${title}`);
  showMessages(
    byId("messages"),
    messages.filter((each) => !each.threadTs),
    { intro },
  );

  // Slack gives no sign of a card in a closed thread; a user would think that nothing had happened.
  for (const { ts, threadTs, user } of messages) {
    if (threadTs && user === appUser().id && !noticed.has(ts)) state.thread = threadTs;
    noticed.add(ts);
  }
  return messages.filter((each) => state.thread && [each.ts, each.threadTs].includes(state.thread));
}

function showThread(messages) {
  byId("thread").hidden = messages.length === 0;
  byId("guide").hidden = messages.length > 0;
  if (messages.length === 0) return;
  replyComposer.aim({ channel: messages[0].channel, thread: state.thread }, "Reply…");
  showMessages(byId("replies"), messages, { inThread: true });
}

function offerDraft(text) {
  if (!openChannel()) navigate("support");
  composer.fill(text);
}

function draw() {
  const channel = openChannel();
  const { me } = state.screen;
  byId("home").hidden = Boolean(channel);
  byId("messages").hidden = byId("composer").hidden = !channel;
  showPeople();
  showSidebar(channel);
  showHeading(channel);
  showGuide(offerDraft);
  showThread(channel ? showChannel(channel) : []);
  showModal();
  if (!channel) showHome();
  if (!channel && homeOpenFor !== me.id) void act({ do: "openHome" });
  homeOpenFor = channel ? undefined : me.id;
  history.replaceState(null, "", `/?${new URLSearchParams({ as: me.role, in: channel?.id ?? "home" })}`);
}

state.place = /^\/archives\/(\w+)/.exec(location.pathname)?.[1] ?? state.place;
byId("close-thread").onclick = () => show({ thread: undefined });
changes.addEventListener("change", draw);
Object.assign(new EventSource("/page/changes"), { onmessage: refresh, onerror: refresh });
