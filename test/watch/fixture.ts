import { queuePolls } from "../../src/workflows/watch/poll.js";
import type { useReplies } from "../replies/fixture.js";

/** What an admin does about watching, and what comes of it. */
export function watching({ fixture, as, rows }: ReturnType<typeof useReplies>) {
  async function press(label: string) {
    const home = await as("admin").openHome();
    await home.click(label);
    return home;
  }
  return {
    press,
    async turnOn(fields: Record<string, string | string[]>) {
      await press("Watch sent replies");
      const form = await as("admin").waitForModal("Customer channels");
      await (await form.fill(fields)).submit();
      await fixture.test.settle();
    },
    goLive: async () => (await press("Start messaging authors")).waitFor("Authors now hear"),
    /** What the clock does every minute. */
    async poll() {
      await queuePolls(fixture.test.app.watch, { everyChannel: true });
      await fixture.test.settle();
    },
    /** Someone's direct messages, once all work has ended. */
    async messagesTo(role = "agent") {
      await fixture.test.settle();
      return as(role)
        .messages({ in: "dm" })
        .filter(({ isEphemeral }) => !isEphemeral);
    },
    forgetReplies: () => rows("delete from watched_replies"),
    adminHome: async () => (await as("admin").openHome()).text,
  };
}
