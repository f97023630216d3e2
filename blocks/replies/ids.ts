/** Action ids. Cards that are already in Slack hold them, so they never change. */
export const ACTION = {
  /** Then ".draft" or ".suggestion". */
  approve: "check.approve",
  /** Then a destination. The value is `check:attempt`. */
  send: "check.send",
  /** Then the option's number. */
  fact: "check.fact",
  /** With ".beside", as for `edit`. */
  retry: "check.retry",
  /** With ".beside", the new card leaves the clicked message in place. */
  edit: "check.edit",
  why: "check.why",
  /** May have any ending, since the ids in one block must differ. */
  open: "check.open",
  /** Then ".back" or ".next". The value is `check:page`. */
  page: "check.page",
  fresh: "check.new",
  override: "check.override",
  dismiss: "check.dismiss",
  /** The option's value is `check:mark`. */
  feedback: "check.feedback",
  askOwner: "check.ask_owner",
  answer: "check.answer",
  fix: "fix.propose",
  add: "addition.start",
  saveAnswer: "addition.answer",
} as const;

export const FORM = { check: "check.form", override: "check.override", answer: "check.answer" } as const;

export const SHORTCUT = { checkDraft: "check_draft", writeReply: "write_reply" } as const;
