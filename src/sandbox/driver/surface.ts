import { blocksOf, type Control, controlsIn, optionsOf, type Piece } from "../slack/block-kit.js";
import { entryOf } from "../slack/entries.js";
import { deleteMessage, editMessage } from "../slack/events.js";
import type { Entry, Message, View } from "../slack/state.js";
import type { Actor } from "./actor.js";
import { messageText, textOf } from "./visible-text.js";
import { labelled, matches, type Wanted } from "./waiting.js";

export interface ClickOptions {
  /** False backs out of a confirmation dialog. */
  confirm?: boolean;
  /** Among equal labels, the first at or after the block with this text. */
  near?: Wanted;
  nth?: number;
}

export interface FileToUpload {
  name: string;
  content: string | Uint8Array;
}
export type Filling = string | FileToUpload | (string | FileToUpload)[];

type Target = Control & { label: string; entry?: Entry };

/** Something on a person's screen. It is live: it shows the app's later changes. */
abstract class Surface<Raw extends Message | View> {
  constructor(
    protected readonly actor: Actor,
    readonly raw: Raw,
  ) {}

  abstract get blocks(): Piece[];
  abstract get text(): string;
  protected abstract copy(actor: Actor, raw: Raw): this;

  get buttons(): string[] {
    return this.#targets()
      .filter(({ element }) => element.type === "button" || element.type === "overflow")
      .map(({ label }) => label);
  }

  /** A copy that no longer changes, as on a screen that has not caught up. */
  snapshot(): this {
    return this.copy(this.actor, structuredClone(this.raw));
  }

  /** The same thing in another person's hands, whether or not Slack would show it to them. */
  seenBy(actor: Actor): this {
    return this.copy(actor, this.raw);
  }

  async waitFor(wanted: Wanted, options: { timeoutMs?: number } = {}): Promise<this> {
    await this.actor.until(
      () => matches(this.text, wanted),
      `${wanted} in:\n${this.text}`,
      options.timeoutMs,
    );
    return this;
  }

  /** Presses a button or picks a menu's option. Returns the text of the confirmation dialog, if one opened. */
  async click(
    label: Wanted,
    { confirm = true, near, nth = 0 }: ClickOptions = {},
  ): Promise<{ confirm?: string }> {
    const from = near ? this.blocks.findIndex((block) => matches(this.read(block), near)) : 0;
    const target = from < 0 ? undefined : labelled(this.#targets(from), label)[nth];
    if (!target)
      throw new Error(`Nothing to click called ${label}${near ? ` near ${near}` : ""} in:\n${this.text}`);
    const dialog = target.element.confirm && this.read(target.element.confirm);
    if (confirm || !dialog) await this.actor.begin().act(this.raw, target, target.entry);
    return { confirm: dialog };
  }

  protected read(piece: Piece | string | undefined): string {
    return textOf(piece, this.actor.workspace);
  }

  #targets(from = 0): Target[] {
    return controlsIn(this.blocks.slice(from)).flatMap((control): Target[] => {
      const { block, element } = control;
      if (element.type === "button") return [{ ...control, label: this.read(element.text) }];
      const options = block.type === "input" && !block.dispatch_action ? [] : optionsOf(element);
      return options.map((option) => ({ ...control, label: this.read(option.text), entry: option.value }));
    });
  }
}

/** A message: an app's card, or a person's post. */
export class Card extends Surface<Message> {
  get blocks(): Piece[] {
    return blocksOf(this.raw);
  }
  get text(): string {
    return messageText(this.raw, this.actor.workspace);
  }
  get ts(): string {
    return this.raw.ts;
  }
  get channel(): string {
    return this.raw.channel;
  }
  get thread(): string | undefined {
    return this.raw.threadTs;
  }
  get isEphemeral(): boolean {
    return this.raw.onlyFor !== undefined;
  }
  get isDeleted(): boolean {
    return this.raw.deleted ?? false;
  }

  edit(typed: string): Promise<void> {
    return editMessage(this.actor.begin().slack, this.actor.workspace, this.raw, typed);
  }

  delete(): Promise<void> {
    return deleteMessage(this.actor.begin().slack, this.actor.workspace, this.raw);
  }

  protected copy(actor: Actor, raw: Message): this {
    return new Card(actor, raw) as this;
  }
}

/** A modal or the Home tab. */
export class Form extends Surface<View> {
  get blocks(): Piece[] {
    return this.raw.content.blocks;
  }
  get title(): string {
    return this.read(this.raw.content.title);
  }
  get text(): string {
    return this.read({ title: this.raw.content.title, elements: this.blocks });
  }
  get isOpen(): boolean {
    return this.actor.workspace.modalsOf(this.raw.user).includes(this.raw);
  }

  /** What a field shows: its text, or the labels or ids chosen, joined by commas. */
  value(label: Wanted): string {
    const field = this.#field(label);
    const options = this.#options(field.element);
    const values = [entryOf(this.raw.entries, field) ?? []].flat();
    return values.map((value) => options.find((option) => option.value === value)?.label ?? value).join(", ");
  }

  /** Fills fields by label. Options go by label, people by role, channels by place. */
  async fill(fillings: Record<string, Filling>): Promise<this> {
    for (const [label, filling] of Object.entries(fillings)) {
      const field = this.#field(label);
      const entry = [filling].flat().map((one) => this.#entry(field.element, one));
      await this.actor.begin().act(this.raw, field, entry);
    }
    return this;
  }

  /** `errors` is keyed by the fields' labels, and empty when the form was taken. */
  async submit(): Promise<{ errors: Record<string, string> }> {
    if (!this.raw.content.submit) throw new Error(`There is no submit button in:\n${this.text}`);
    await this.actor.begin().submit(this.raw);
    const errors = Object.entries(this.raw.errors).map(([id, error]) => {
      const input = this.blocks.find((block) => block.block_id === id && block.type === "input");
      if (!input) throw new Error(`Slack cannot show "${error}": ${id} is not an input block of this form.`);
      return [this.read(input.label), error];
    });
    return { errors: Object.fromEntries(errors) };
  }

  close(): Promise<void> {
    return this.actor.begin().close(this.raw);
  }

  protected copy(actor: Actor, raw: View): this {
    return new Form(actor, raw) as this;
  }

  #field(wanted: Wanted): Control {
    const fields = controlsIn(this.blocks)
      .filter(({ element }) => element.type !== "button")
      .map((each) => ({ ...each, label: this.read(each.block.label ?? each.element.placeholder) }));
    const [field] = labelled(fields, wanted);
    if (!field)
      throw new Error(`No field called ${wanted} among: ${fields.map(({ label }) => label).join("; ")}`);
    return field;
  }

  #options(element: Piece): { label: string; value?: string }[] {
    return optionsOf(element).map(({ text, value }) => ({ label: this.read(text), value }));
  }

  #entry(element: Piece, filling: string | FileToUpload): string {
    if (typeof filling !== "string")
      return this.actor.begin().upload(filling.name, Buffer.from(filling.content));
    if (element.type?.endsWith("users_select")) return this.actor.workspace.person(filling).id;
    if (/(channels|conversations)_select/.test(String(element.type)))
      return this.actor.workspace.channel(filling).id;
    const options = this.#options(element);
    const value = options.length === 0 ? filling : labelled(options, filling)[0]?.value;
    if (value === undefined)
      throw new Error(`No option ${filling} among: ${options.map(({ label }) => label)}`);
    return value;
  }
}
