import { button, byId, h, redraw } from "./dom.js";
import { avatar } from "./messages.js";
import { appUser, become, navigate, personOf, state } from "./store.js";

const PERSONAS = { agent: "Agent", owner: "Doc owner", admin: "Admin", customer: "Customer" };
/** The newest message that each person has looked at in each channel. */
const read = new Map();

export function titleOf(channel) {
  if (channel.name) return `#${channel.name}`;
  return personOf(channel.members.find((id) => id !== state.screen.me.id)).name;
}

export function showPeople() {
  const { people, me } = state.screen;
  const drawPersona = ([role, label]) => {
    const person = people.find((each) => each.role === role);
    const choice = button("persona", () => become(role), avatar(person), label);
    return Object.assign(choice, { title: person.name, ariaPressed: String(role === me.role) });
  };
  redraw(byId("people"), me.id, () => [h("span", {}, "You are"), Object.entries(PERSONAS).map(drawPersona)]);
}

/** `open` is the channel on screen, or undefined on the Home tab. */
export function showSidebar(open) {
  const { company, channels, messages, me, dm } = state.screen;
  const fromApp = (id) => messages.filter((each) => each.channel === id && each.user === appUser().id);
  if (open) read.set(me.id + open.id, fromApp(open.id).at(-1)?.ts);
  const unread = (id) => fromApp(id).filter(({ ts }) => ts > (read.get(me.id + id) ?? "")).length;

  const drawRow = (channel) => {
    const count = unread(channel.id);
    const row = button(
      `row.${count ? "unread" : ""}`,
      () => navigate(channel.id === dm && !count ? "home" : channel.id),
      channel.name ? h("span.hash", {}, "#") : avatar(personOf(channel.members.find((id) => id !== me.id))),
      channel.name || titleOf(channel),
      count > 0 && h("span.count", {}, String(count)),
    );
    return Object.assign(row, { ariaCurrent: String(channel.id === (open?.id ?? dm)) });
  };
  const drawGroup = (title, belongs) =>
    channels.some(belongs) && [h("h2.group", {}, title), channels.filter(belongs).map(drawRow)];

  redraw(byId("sidebar"), [me.id, open?.id, channels.map(({ id }) => [id, unread(id)])], () => [
    h("h1", {}, company),
    drawGroup("Channels", (channel) => channel.name && !channel.isShared),
    drawGroup("External connections", (channel) => channel.isShared),
    drawGroup("Direct messages", (channel) => !channel.name && channel.id !== dm),
    drawGroup("Apps", (channel) => channel.id === dm),
    h("p.me", {}, avatar(me), h("span", {}, h("b", {}, me.name), h("small", {}, me.title))),
  ]);
}

export function showHeading(open) {
  const { dm, me } = state.screen;
  const drawTab = (label, place, isOpen) =>
    Object.assign(
      button("tab", () => navigate(place), label),
      { ariaCurrent: String(isOpen) },
    );
  redraw(byId("heading"), [me.id, open?.id], () => {
    if (open && open.id !== dm) {
      return [h("h2", {}, titleOf(open)), h(`p.topic.${open.isShared ? "external" : ""}`, {}, open.topic)];
    }
    const tabs = [drawTab("Home", "home", !open), drawTab("Messages", dm, Boolean(open))];
    return [avatar(appUser()), h("h2", {}, appUser().name), tabs];
  });
}
