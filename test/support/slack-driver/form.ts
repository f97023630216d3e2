import { type Control, controlsIn, optionsOf, type Piece } from "../../../src/sandbox/slack/block-kit.js";
import { entryOf } from "../../../src/sandbox/slack/field-values.js";
import type { View } from "../../../src/sandbox/slack/state.js";
import type { Actor } from "./actor.js";
import { Surface } from "./surface.js";
import { labelled, type Wanted } from "./waiting.js";

export interface FileToUpload {
  name: string;
  content: string | Uint8Array;
}
export type Filling = string | FileToUpload | (string | FileToUpload)[];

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
