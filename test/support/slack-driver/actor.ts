import type { Session } from "../../../src/sandbox/slack/session.js";
import type { Channel, Person } from "../../../src/sandbox/slack/state.js";
import type { Workspace } from "../../../src/sandbox/slack/workspace.js";
import { Card } from "./card.js";
import { Form } from "./form.js";
import { labelled, matches, until, type Wanted } from "./waiting.js";

export interface Where {
  /** A place ("support", "shared", "dm") or a channel's id. */
  in?: string;
  thread?: Card | string;
}

/**
 * A person at their keyboard, for tests.
 *
 * @example
 * await maya.type("/check help");
 * const card = await maya.waitFor("draft");
 */
export class Actor {
  #lastActed = 0;

  constructor(
    private readonly session: Session,
    private readonly describeRefusals: () => string,
  ) {}

  get workspace(): Workspace {
    return this.session.workspace;
  }
  get person(): Person {
    return this.session.person;
  }
  get id(): string {
    return this.person.id;
  }

  /** The modal on top, if one is open. */
  get modal(): Form | undefined {
    const view = this.workspace.modalsOf(this.id).at(-1);
    return view && new Form(this, view);
  }

  /** Starts an action: `waitFor` then looks only at what happens from here on. */
  begin(): Session {
    this.#lastActed = this.workspace.revision;
    return this.session;
  }

  /** Types a slash command, or else a message. */
  async type(text: string, where: Where = {}): Promise<void> {
    if (text.startsWith("/")) await this.begin().command(text, ...this.#place(where));
    else await this.say(text, where);
  }

  async say(text: string, where: Where = {}): Promise<Card> {
    return new Card(this, await this.begin().say(text, ...this.#place(where)));
  }

  /** Runs a message shortcut, by its name or callback id. */
  async shortcut(name: Wanted, on: Card): Promise<void> {
    const all = this.session.slack.manifest.shortcuts ?? [{ name: "", callback_id: String(name) }];
    const names = all.flatMap(({ name, callback_id: id }) => [name, id].map((label) => ({ label, id })));
    const [found] = labelled(names, name);
    if (!found)
      throw new Error(`No shortcut called ${name} among: ${all.map((each) => each.name).join("; ")}`);
    await this.begin().shortcut(found.id, on.raw);
  }

  async openHome(): Promise<Form> {
    await this.begin().openHome();
    const since = this.#lastActed;
    const home = await this.until(() => {
      const view = this.workspace.homes.get(this.id);
      return view && view.revision > since ? view : undefined;
    }, "the Home tab");
    return new Form(this, home);
  }

  /** The messages that this person can see, oldest first. */
  messages(where: Where = {}): Card[] {
    const [channel, thread] = this.#place(where);
    return this.workspace
      .seenBy(this.person)
      .filter((each) => (!where.in || each.channel === channel.id) && (!thread || each.threadTs === thread))
      .map((message) => new Card(this, message));
  }

  /** Every word that this person can see: messages, modals and Home. */
  screen(): string {
    const views = [...this.workspace.modalsOf(this.id), this.workspace.homes.get(this.id) ?? []].flat();
    const surfaces = [...this.messages(), ...views.map((view) => new Form(this, view))];
    return surfaces.map(({ text }) => text).join("\n---\n");
  }

  /** The newest matching message that appeared or changed since this person last did something. */
  waitFor(wanted: Wanted, options: Where & { anyTime?: boolean; timeoutMs?: number } = {}): Promise<Card> {
    const since = options.anyTime ? 0 : this.#lastActed;
    const look = (): Card | undefined =>
      this.messages(options).findLast((card) => card.raw.revision > since && matches(card.text, wanted));
    return this.until(look, `a new message with ${wanted}`, options.timeoutMs);
  }

  waitForModal(wanted: Wanted = "", options: { timeoutMs?: number } = {}): Promise<Form> {
    const look = (): Form | undefined =>
      this.modal && matches(this.modal.text, wanted) ? this.modal : undefined;
    return this.until(look, `a modal with ${wanted}`, options.timeoutMs);
  }

  until<T>(look: () => T, what: string, timeoutMs?: number): Promise<NonNullable<T>> {
    const explain = (): string =>
      `${this.person.name} waited in vain for ${what}\n${this.describeRefusals()}\nOn screen:\n${this.screen().slice(-4000)}`;
    return until(this.workspace, look, explain, timeoutMs);
  }

  #place({ in: place, thread }: Where): [Channel, string | undefined] {
    const parent = typeof thread === "string" ? this.workspace.messages.get(thread) : thread?.raw;
    const name = place ?? parent?.channel ?? "support";
    const channel = name === "dm" ? this.workspace.dmWith(this.person) : this.workspace.channel(name);
    return [channel, parent && (parent.threadTs ?? parent.ts)];
  }
}
