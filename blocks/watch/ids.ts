/** Action ids. Cards that are already in Slack hold them, so they never change. */
export const WATCH_ACTIONS = {
  choose: "watch.choose",
  mode: "watch.mode",
  lookBack: "watch.look_back",
  wasRight: "watch.was_right",
} as const;
