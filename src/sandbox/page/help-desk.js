import { button, byId, h } from "./dom.js";

const FORMATS = { bold: "Bold", italic: "Italic", insertUnorderedList: "List" };
const reply = byId("reply");

function post(name, ...words) {
  byId("conversation").append(h("article", {}, h("b", {}, name), h("div", {}, ...words)));
}

function offer(text) {
  reply.replaceChildren(h("p", {}, text));
  reply.focus();
}

for (const [command, label] of Object.entries(FORMATS)) {
  const format = button("format", () => document.execCommand(command), label);
  // The reply keeps its selection.
  format.addEventListener("mousedown", (event) => event.preventDefault());
  byId("formats").append(format);
}

const { me, people, messages, drafts } = await (await fetch("/page/screen?as=agent")).json();
const customer = people.find(({ isOutsider }) => isOutsider);
post(customer.name, messages.find(({ user }) => user === customer.id)?.text ?? "Hello! Can you help me?");

// Facts before a draft are the slash command's way of giving them.
const plain = drafts.filter(({ text }) => !/^\w+=/.test(text));
if (plain.length > 0) {
  const choices = plain.map(({ title, text }) => button("draft", () => offer(text), title));
  byId("drafts").append(h("h2", {}, "Or pick a draft"), ...choices);
}

byId("send").addEventListener("click", () => {
  if (reply.textContent.trim()) post(me.name, ...reply.childNodes);
});
