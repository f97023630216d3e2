export const ACTION = {
  propose: "fix.propose",
  open: "fix.open",
  approve: "fix.approve",
  edit: "fix.edit",
  dismiss: "fix.dismiss",
  undo: "fix.undo",
  reopen: "fix.reopen",
  /** Followed by the side's number. */
  choose: "fix.choose",
  chooseAgain: "fix.rechoose",
  oldReplies: "change.open",
  /** Followed by the number of the page that the reply is on. */
  correct: "change.correct",
  audit: "audit.start",
  /** Followed by the page's number. */
  auditPage: "audit.page",
  /** Followed by the contradiction's number. */
  auditFix: "audit.fix",
  auditDismiss: "audit.dismiss",
  auditRestore: "audit.restore",
  /** Followed by the page's number. */
  auditDismissed: "audit.dismissed",
} as const;

export const FORM = { fix: "fix.form", audit: "audit.form" } as const;
