import { type Control, controlsIn, optionsOf, type Piece } from "../../../src/sandbox/slack/block-kit.js";
import type { FieldValue, PostedMessage, View } from "../../../src/sandbox/slack/state.js";
import type { Actor } from "./actor.js";
import { textOf } from "./visible-text.js";
import { labelled, matches, type Wanted } from "./waiting.js";

export interface ClickOptions {
  /** False backs out of a confirmation dialog. */
  confirm?: boolean;
  /** Among equal labels, the first at or after the block with this text. */
  near?: Wanted;
  nth?: number;
}

type Target = Control & { label: string; entry?: FieldValue };

/** Something on a person's screen. It is live: it shows the app's later changes. */
export abstract class Surface<Raw extends PostedMessage | View> {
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
