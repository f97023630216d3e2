/** Cards that are already in Slack hold these, so they never change. */
export const ACTION = {
  /** On a check. */
  start: "addition.start",
  /** Followed by the number of one of a check's gaps. */
  pick: "addition.pick",
  fromAnswer: "addition.answer",
  fromGap: "addition.gap",
  dismissGap: "addition.no_gap",
  open: "addition.open",
  approve: "addition.approve",
  edit: "addition.edit",
  dismiss: "addition.dismiss",
  undo: "addition.undo",
  reopen: "addition.reopen",
  confirm: "addition.confirm",
} as const;

export const FORM = { propose: "addition.form", edit: "addition.edit_form" } as const;
