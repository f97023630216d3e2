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
  audit: "audit.start",
  /** Followed by the page's number. */
  auditPage: "audit.page",
  /** Followed by the contradiction's number. */
  auditFix: "audit.fix",
} as const;

export const FORM = { fix: "fix.form", audit: "audit.form" } as const;
