import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { actions, button, input, modal, option, plain, respond, section, startBareApp } from "./bare-app.js";

describe.each([
  ["HTTP", false],
  ["Socket Mode", true],
])("a Bolt app over %s", (_name, socketMode) => {
  let app: Awaited<ReturnType<typeof startBareApp>>;
  beforeAll(async () => {
    app = await startBareApp({ socketMode });
  });
  beforeEach(() => app.slack.clear());
  afterAll(() => app.stop());

  async function showCard(...blocks) {
    await app.slack.as("agent").type("/try");
    await respond(app.last().response_url, { text: "card", blocks: [section("A card"), ...blocks] });
    return app.slack.as("agent").waitFor("A card");
  }

  async function openForm(view) {
    await app.slack.as("agent").type("/try");
    await app.client.views.open({ trigger_id: app.last().trigger_id, view });
    return app.slack.as("agent").waitForModal();
  }

  it("gets a command encoded, and answers only the person who typed it", async () => {
    app.answerWith({ text: "Got *it*" });
    await app.slack.as("agent").type("/try a < b & c", { in: "shared" });

    expect(app.last()).toMatchObject({ command: "/try", text: "a &lt; b &amp; c", channel_id: "C0SHARED" });
    expect(app.slack.as("agent").screen()).toBe("Got it");
    expect(app.slack.as("customer").screen()).toBe("");
  });

  it("publishes what was typed when it acknowledges in the channel", async () => {
    app.answerWith({ response_type: "in_channel", text: "Done" });
    await app.slack.as("agent").type("/try my draft", { in: "shared" });

    expect(app.slack.as("customer").screen()).toContain("/try my draft");
  });

  it("gets no message with a click on an ephemeral card, and replaces the card unless it says not to", async () => {
    const card = await showCard(actions(button("Go", { value: "7" })));
    await card.click("Go");
    const click = app.last();
    expect(click.actions).toMatchObject([{ action_id: "Go", value: "7" }]);
    expect(click.message).toBeUndefined();

    await respond(click.response_url, { text: "Beside it", replace_original: false });
    expect(card.buttons).toEqual(["Go"]);
    await respond(click.response_url, { text: "Instead", response_type: "in_channel" });
    expect([card.text, card.isEphemeral]).toEqual(["Instead", true]);
  });

  it("hears nothing when a confirmation is declined", async () => {
    const card = await showCard(
      actions(button("Go", { confirm: { title: plain("Sure?"), text: plain("Really") } })),
    );

    expect(await card.click("Go", { confirm: false })).toEqual({ confirm: "Sure?\nReally" });
    expect(app.last().command).toBe("/try");
  });

  it("gets a form's values, and can download its file only with the token", async () => {
    const form = await openForm(
      modal(
        "Form",
        input("Name", { type: "plain_text_input" }),
        input("Size", { type: "static_select", options: [option("Small"), option("Large")] }),
        input("Owner", { type: "users_select" }),
        input("File", { type: "file_input" }),
      ),
    );
    await form.fill({ Size: "Large", Owner: "owner", File: { name: "a.md", content: "# A" } });
    expect(await form.submit()).toEqual({ errors: { Name: "Please complete this required field." } });
    await form.fill({ Name: "Ada" });
    expect(await form.submit()).toEqual({ errors: {} });

    const { Name, Size, Owner, File } = app.last().view.state.values;
    expect([Name.field.value, Size.field.selected_option.value]).toEqual(["Ada", "large"]);
    expect(Owner.field.selected_user).toBe("U0OWNER");
    expect(form.isOpen).toBe(false);
    const download = async (headers) =>
      (await fetch(File.field.files[0].url_private_download, { headers })).text();
    expect(await download({ authorization: `Bearer ${app.slack.botToken}` })).toBe("# A");
    expect(await download({})).toContain("Sign in");
  });

  it("can answer a submission with errors, or with a view that keeps what was typed", async () => {
    const name = (initial_value) => input("Name", { type: "plain_text_input", initial_value });
    const form = await openForm(modal("Form", name("first")));

    app.answerWith({ response_action: "errors", errors: { Name: "Taken" } });
    expect(await form.submit()).toEqual({ errors: { Name: "Taken" } });
    app.answerWith({ response_action: "update", view: modal("Again", name("second")) });
    await form.submit();
    expect([form.title, form.value("Name")]).toEqual(["Again", "first"]);
  });

  it("gets a shortcut with the whole message, and a click with the clicker's own team", async () => {
    const question = await app.slack.as("customer").say("See https://example.com.", { in: "shared" });
    await app.slack.as("agent").shortcut("reply", question);
    await app.slack.until(() => app.last().type === "message_action");
    expect(app.last().message).toMatchObject({ text: "See <https://example.com>.", ts: question.ts });

    await app.client.chat.postMessage({ channel: "C0SHARED", text: "x", blocks: [actions(button("Go"))] });
    await (await app.slack.as("customer").waitFor("[Go]")).click("Go");
    expect(app.last()).toMatchObject({ team: { id: "T0SANDBOX" }, user: { team_id: "T0OUTSIDE" } });
  });

  it("hears posts, edits, deletions and retries, only where it has joined", async () => {
    app.received.length = 0;
    await app.slack.as("owner").say("Unheard", { in: "unjoined" });
    const post = await app.slack.as("owner").say("Soon", { in: "announcements" });
    await post.edit("Later");
    await post.delete();
    await app.slack.redeliver();
    await app.slack.until(() => app.received.length === 4);

    expect(app.received).toMatchObject([
      { event: { text: "Soon" } },
      { event: { subtype: "message_changed", message: { text: "Later" } } },
      { event: { subtype: "message_deleted", deleted_ts: post.ts } },
      { event_id: app.received[2].event_id, retryNum: 1 },
    ]);
  });
});
