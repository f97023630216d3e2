import type { ToBox } from "../messages.js";
import type { Edit, Mark } from "../protocol.js";
import type { Box } from "./box.js";
import { applyEdits, undoEdits } from "./edit.js";
import { canMark, marksAreLost, showMarks } from "./marks.js";
import { PanelFrame } from "./panel-frame.js";
import { readBox } from "./text.js";

/** One reply in one box, from its first check until it is sent or the agent moves on. */
export class CheckedReply {
  readonly panel: PanelFrame;
  private readonly address = location.href;
  /** The text that the panel's result is about. */
  private checked = "";
  private marks: Mark[] = [];
  private isStale = false;
  private isEditing = false;
  private applied?: { original: string; steps: number };

  constructor(readonly box: Box) {
    this.panel = new PanelFrame(box, (message) => void this.obey(message));
  }

  check(change?: { after: "apply" | "undo"; failed: boolean }): void {
    if (this.isEditing) return;
    if (!change) this.applied = undefined;
    this.checked = readBox(this.box).text;
    this.isStale = false;
    this.mark([]);
    this.panel.send({ kind: "check", text: this.checked, canMark: canMark(this.box), ...change });
  }

  /** Keeps up with the page. False once this reply is over, so that its facts never reach the next one. */
  follow(): boolean {
    if (!this.box.isConnected || location.href !== this.address) return false;
    this.panel.follow();
    if (this.isEditing || !this.box.checkVisibility()) return true;
    const { text } = readBox(this.box);
    if (!text.trim() && this.checked.trim()) return false;
    const isStale = text !== this.checked;
    if (isStale !== this.isStale) {
      this.isStale = isStale;
      this.panel.send({ kind: "edited", isStale });
      this.mark(this.marks);
    } else if (marksAreLost()) this.mark(this.marks);
    return true;
  }

  end(): void {
    this.mark([]);
    this.panel.remove();
  }

  private async obey(message: ToBox): Promise<void> {
    switch (message.kind) {
      case "recheck":
        return this.check();
      case "mark":
        return this.mark(message.marks);
      case "height":
        return this.panel.resize(message.pixels);
      case "apply":
        return this.change("apply", () => this.apply(message.edits));
      case "undo":
        return this.change("undo", () => this.undo());
      case "close":
        this.panel.close();
        return this.box.focus();
    }
  }

  private mark(marks: Mark[]): void {
    this.marks = marks;
    showMarks(this.box, readBox(this.box).text === this.checked ? marks : []);
  }

  /** Whatever comes of a change, the text that is really in the box is checked next. */
  private async change(after: "apply" | "undo", make: () => Promise<boolean>): Promise<void> {
    if (this.isEditing) return;
    this.isEditing = true;
    const worked = await make().catch(() => false);
    this.isEditing = false;
    this.check({ after, failed: !worked });
  }

  private async apply(edits: Edit[]): Promise<boolean> {
    const { made, ok } = await applyEdits(this.box, this.checked, edits);
    this.applied = { original: this.checked, steps: made };
    return ok;
  }

  private async undo(): Promise<boolean> {
    const { applied } = this;
    this.applied = undefined;
    if (!applied || readBox(this.box).text !== this.checked) return false;
    return undoEdits(this.box, applied.original, applied.steps);
  }
}
