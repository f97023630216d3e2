import { subscribe } from "node:diagnostics_channel";

/**
 * When the latest request of each kind crossed the wire. The stand-ins work before sending and after receiving,
 * and that is not the bot's time. Only while checks are far apart does each find its own request here.
 */
export const wireTimes = { commandSent: 0, modelAsked: 0, cardCame: 0 };

subscribe("undici:client:sendHeaders", ({ request }) => {
  if (request.path === "/slack/events") wireTimes.commandSent = performance.now();
});
subscribe("http.server.request.start", ({ request }) => {
  if (request.url.endsWith("/chat/completions")) wireTimes.modelAsked = performance.now();
  if (request.url.startsWith("/respond/")) wireTimes.cardCame = performance.now();
});
