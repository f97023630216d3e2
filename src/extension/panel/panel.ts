import { button, byId, type Child, element, fill } from "../dom.js";
import { askWorker, type Refusal, type ToBox, type ToPanel } from "../messages.js";
import type { ShownCheck, SlackAction } from "../protocol.js";
import { addFact, readCase } from "./case-form.js";
import { resultView } from "./result-view.js";

const SLOW_MS = 8000;
const TICKET_TROUBLE = ["NOT_AN_AGENT", "TICKET_NOT_FOUND", "HELPDESK_FAILED"];
const TOKEN_TROUBLE = ["NOT_CONNECTED", "UNAUTHORIZED"];

type Draft = Extract<ToPanel, { kind: "check" }>;

/** Checks the text that the content script gives it, and shows what came of that. */
export class Panel {
  private draft?: Draft;
  private outcome?: { shown: ShownCheck } | { refusal: Refusal };
  /** A line on what the last click did. */
  private news?: string;
  private isStale = false;
  private lastId?: string;
  private withTicket = true;
  private hasApplied = false;
  private hasApplyFailed = false;

  constructor(private readonly tellBox: (message: ToBox) => void) {}

  async hear(message: ToPanel): Promise<void> {
    if (message.kind === "check") return this.check(message);
    this.isStale = message.isStale;
    this.draw();
  }

  private async check(draft: Draft): Promise<void> {
    this.hasApplied = draft.after === "apply" && draft.text !== this.draft?.text;
    this.hasApplyFailed = draft.after === "apply" && Boolean(draft.trouble);
    this.draft = draft;
    this.outcome = undefined;
    this.isStale = false;
    this.say(newsOf(draft));

    const slow = setTimeout(() => {
      if (this.draft === draft)
        this.say("This is taking longer than usual. You can keep writing, or send without it.");
    }, SLOW_MS);
    const outcome = await this.ask(draft.text);
    clearTimeout(slow);
    if (this.draft !== draft) return;
    this.outcome = outcome;
    if ("shown" in outcome) {
      this.lastId = outcome.shown.id;
      this.tellBox({ kind: "mark", marks: outcome.shown.marks });
    }
    this.say(newsOf(draft));
  }

  private async ask(reply: string): Promise<{ shown: ShownCheck } | { refusal: Refusal }> {
    const about = readCase();
    if ("problem" in about) return { refusal: { code: "BAD_FACT", message: about.problem } };
    const answer = await askWorker("check", {
      reply,
      ...about,
      withTicket: this.withTicket,
      replaces: this.lastId,
    });
    return answer.ok ? { shown: answer.value } : { refusal: answer };
  }

  private async followUp(shown: ShownCheck, action: SlackAction): Promise<void> {
    const { followUps } = shown;
    shown.followUps = followUps.filter((other) => other !== action);
    this.say("Sending it to Slack…");
    const answer = await askWorker("followUp", { check: shown.id, action });
    if (!answer.ok) shown.followUps = followUps;
    this.say(answer.ok ? answer.value.message : answer.message);
  }

  private say(news: string | undefined): void {
    this.news = news;
    this.draw();
    scrollTo(0, 0);
  }

  private draw(): void {
    const { outcome, news } = this;
    const shown = outcome && "shown" in outcome ? outcome.shown : undefined;
    const isStale = this.isStale && Boolean(shown);
    const title = byId("title");
    title.textContent = isStale
      ? "Out of date"
      : (shown?.label ?? (outcome ? "Couldn't check" : "Checking…"));
    title.className = outcome ? `verdict ${(!isStale && shown?.verdict) || ""}` : "";

    const undo =
      this.hasApplied &&
      !this.isStale &&
      button("Undo", () => this.tellBox({ kind: "undo", byKeyboard: byKeyboard() }));
    fill(
      byId("news"),
      isStale
        ? banner(
            "The reply has changed since this check.",
            button("Check again", () => this.recheck(), "primary"),
          )
        : news && banner(news, undo),
    );
    // A fault's quotes stay, for an agent who is mending the reply by hand. An old pass would only mislead.
    const isOldPass = isStale && shown?.verdict === "ALLOW";
    fill(byId("result"), ...(outcome && !isOldPass ? this.viewOf(outcome) : []));
    byId("result").classList.toggle("stale", isStale);
    for (const stale of byId("result").querySelectorAll("button")) stale.disabled = isStale;
    fill(byId("small-print"), ...(shown?.smallPrint ?? []).map((line) => element("p", {}, line)));
    // The button that was pressed has gone, and the keyboard needs somewhere to go on from.
    if (document.hasFocus() && document.activeElement === document.body) title.focus();
  }

  private viewOf(outcome: NonNullable<Panel["outcome"]>): Child[] {
    if ("refusal" in outcome) return this.refusalView(outcome.refusal);
    return resultView(outcome.shown, {
      text: this.draft?.text ?? "",
      showDraft: !this.draft?.canMark,
      apply: this.hasApplyFailed
        ? undefined
        : ({ edits }) => this.tellBox({ kind: "apply", edits, byKeyboard: byKeyboard() }),
      copy: (text) =>
        navigator.clipboard.writeText(text).then(
          () => this.say("Copied."),
          () => this.say("This page does not allow copying. Please make the change by hand."),
        ),
      answer: (name, value) => {
        addFact(name, value);
        this.recheck();
      },
      followUp: (action) => void this.followUp(outcome.shown, action),
    });
  }

  private refusalView({ code, message }: Refusal): Child[] {
    const withoutTicket = (): void => {
      this.withTicket = false;
      this.recheck();
    };
    return [
      element("p", {}, message),
      element(
        "div",
        { className: "row" },
        TOKEN_TROUBLE.includes(code) &&
          button("Enter a token", () => chrome.runtime.openOptionsPage(), "primary"),
        button("Try again", () => this.recheck()),
        TICKET_TROUBLE.includes(code) && button("Check without the ticket", withoutTicket),
      ),
    ];
  }

  private recheck(): void {
    this.tellBox({ kind: "recheck" });
  }
}

function newsOf({ after, trouble }: Draft): string | undefined {
  if (!after) return undefined;
  if (!trouble) return after === "apply" ? "Correction applied." : "Undone.";
  if (after === "undo")
    return "The editor did not put your words back as they were. Please read your reply over.";
  return trouble === "link"
    ? "Apply cannot change where a link leads. Please correct the line with the link by hand."
    : "The editor did not take the whole correction. Please read your reply over.";
}

function byKeyboard(): boolean {
  return document.activeElement?.matches(":focus-visible") ?? false;
}

function banner(text: string, action: Child): HTMLElement {
  return element("div", { className: "banner row" }, element("span", {}, text), action);
}
