import { useReplies } from "../fixes/fixture.js";

export { doc } from "../fixes/fixture.js";

export function useAdditions(options?: Parameters<typeof useReplies>[0]) {
  const replies = useReplies(options);
  const { as, check, cards } = replies;

  async function openForm(draft, role = "agent") {
    await (await check(draft, "Double-check", role)).click("Add to the docs");
    return as(role).waitForModal("Where it belongs");
  }

  /** Resolves with the card in the review channel. */
  async function send(form, told: string | RegExp = "waiting") {
    await form.submit();
    await form.waitFor(told);
    await form.close();
    await replies.bot.settle();
    return cards().at(-1);
  }

  return Object.assign(replies, {
    openForm,
    send,
    add: async (draft, role = "agent") => send(await openForm(draft, role)),
    async approve(card) {
      await card.click("Approve");
      await card.waitFor("Added to the docs");
      await replies.bot.settle();
    },
    async teamAnswers() {
      const library = await replies.bot.app.docs.open("T0SANDBOX");
      return library.list("all").filter(({ meta }) => meta.title === "Team answers");
    },
  });
}
