// The floor for acknowledgements: Bolt alone, doing nothing else.
import type { AddressInfo } from "node:net";
import { App } from "@slack/bolt";

const app = new App({
  signingSecret: process.argv[2],
  authorize: async () => ({ botId: "B0", botUserId: "U0" }),
});
app.command("/check", ({ ack }) => ack());
const server = await app.start({ port: 0, host: "127.0.0.1" });
process.send?.((server.address() as AddressInfo).port);
