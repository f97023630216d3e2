import { startTestApp } from "../support/app.js";
import { startZendesk } from "../support/zendesk.js";

export const WRONG = "Your refund will reach you within 10 business days.";
export const RIGHT = "Your refund will reach you within 5 business days.";
export const RESTRICTED = "The goodwill credit is $75.";

const DOCS = {
  "refunds.md":
    "---\nurl: https://help.example.com/refunds\n---\n# Refunds & `<img src=x>`\n\nRefunds reach you **within 5 business days**.\n",
  "macros/refund.md": "---\nkind: macro\n---\n# Refund macro\n\nRefunds reach you within 10 business days.\n",
  "contact.md": "# Contact\n\nContact us at help@example.com.\n",
  "warranty.md": "# Warranty\n\nThe warranty lasts 2 years.\n",
  "shipping.md":
    "---\nowner: priya@example.com\n---\n# Shipping\n\n| Region | Shipping fee |\n| --- | --- |\n| Canada | $5 |\n| Mexico | $12 |\n",
  "goodwill.md": "---\naudience: billing-leads\n---\n# Goodwill\n\nThe goodwill credit is $40.\n",
};

/** The app, with a Zendesk in which only Maya is an agent. */
export async function startDesk() {
  const zendesk = await startZendesk();
  zendesk.addAgent(11, "Maya Chen", "maya@example.com");
  const ticket = zendesk.addTicket(7, "When do I get my refund?");
  const test = await startTestApp({ docs: DOCS, env: zendesk.env });

  async function openTokens(who) {
    const person = test.slack.as(who);
    await (await person.openHome()).click("Connect your browser");
    await test.settle();
    return person.modal;
  }

  return {
    test,
    ticket,
    async tokenOf(who) {
      const modal = await openTokens(who);
      await modal.click("Make a token");
      await modal.waitFor("not shown again");
      const [token] = /suresend_[\w-]+/.exec(modal.text);
      await modal.close();
      return token;
    },
    async revokeTokenOf(who) {
      const modal = await openTokens(who);
      await modal.click("Revoke");
      await test.settle();
      await modal.close();
    },
    stop: () => test.stop().then(() => zendesk.stop()),
  };
}
