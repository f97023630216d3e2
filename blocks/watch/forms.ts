import type { ReplyFeed } from "../../src/connectors/reply-feed.js";
import type { LookBackCost } from "../../src/workflows/watch/look-back.js";
import type { WatchStatus } from "../../src/workflows/watch/status.js";
import { input, option } from "../home/inputs.js";
import { counted } from "../home/words.js";
import { type Modal, modal, plain, section } from "../text.js";
import { WATCH_ACTIONS } from "./ids.js";

export function watchForm({ sources, aiReviewer }: WatchStatus, feeds: ReplyFeed[]): Modal {
  const channels = sources.filter(({ kind }) => kind === "channel").map(({ name }) => name);
  const options = feeds.map(({ label, name }) => option(label, name));
  const chosen = options.filter(({ value }) => sources.some(({ name }) => name === value));
  const lead =
    sources.length === 0
      ? "It starts in quiet mode, which only counts. Everyone's Home says what is watched."
      : "To turn it off, clear every channel and help desk.";
  const blocks = [
    section(`SureSend checks your team's public replies after they are sent. ${lead}`),
    input(
      "channels",
      "Customer channels",
      {
        type: "multi_conversations_select",
        placeholder: plain("Choose channels"),
        filter: { include: ["public", "private"] },
        ...(channels.length > 0 && { initial_conversations: channels }),
      },
      { hint: "Invite SureSend to each one first." },
    ),
    ...(options.length > 0
      ? [
          input("helpdesks", "Help desks", {
            type: "checkboxes",
            options,
            ...(chosen.length > 0 && { initial_options: chosen }),
          }),
        ]
      : []),
    input(
      "reviewer",
      "Who hears about AI agents' replies",
      {
        type: "users_select",
        placeholder: plain("Choose a person"),
        ...(aiReviewer && { initial_user: aiReviewer }),
      },
      { hint: "Also about agents who are not in Slack. With nobody here, those flags are only counted." },
    ),
  ];
  return modal("Watch sent replies", blocks, { callbackId: WATCH_ACTIONS.choose, submit: "Save" });
}

export function lookBackForm({ days, replies, isComplete, model }: LookBackCost): Modal {
  const period = `the last ${counted(days, "day")}`;
  if (replies === 0 && isComplete)
    return modal("Look back", [section(`No reply from ${period} is left to check.`)]);
  const least = isComplete ? "" : "at least ";
  const left = model ? Math.max(0, model.budget - model.tokens) : 0;
  const cost = model
    ? `That will cost ${least || "about "}*${counted(model.estimate, "token")}*. Today's budget for watching has ${left.toLocaleString("en")} left.`
    : "That costs nothing, since no model is set up.";
  const blocks = [
    section(
      `SureSend will check ${least}*${counted(replies, "reply", "replies")}* from ${period}, against today's docs. Nobody is messaged.`,
    ),
    section(cost),
    ...(model && model.estimate > left
      ? [
          section(
            "⚠️ That is not enough. The rest, and today's new replies, will count as not checked until you look back again on another day.",
          ),
        ]
      : []),
  ];
  return modal("Look back", blocks, { callbackId: WATCH_ACTIONS.lookBack, submit: "Check them" });
}
