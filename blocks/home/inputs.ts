import type { types } from "@slack/bolt";
import { type Block, clip, context, type Modal, plain, section } from "../text.js";

const BANNER = "banner";
const MAX_OPTION = 75;
const MAX_OPTIONS = 100;

export function option(label: string, value: string): types.PlainTextOption {
  return { text: plain(label, MAX_OPTION), value: clip(value, MAX_OPTION) };
}

/** An input whose block and action are both called `name`. */
export function input(
  name: string,
  label: string,
  element: types.InputBlockElement,
  { hint, optional = true }: { hint?: string; optional?: boolean } = {},
): Block {
  return {
    type: "input",
    block_id: name,
    label: plain(label),
    optional,
    element: { ...element, action_id: name },
    ...(hint && { hint: plain(hint) }),
  };
}

export function ownerInput(label: string, hint: string, owner?: string): Block {
  const element = { placeholder: plain("Choose a person"), ...(owner && { initial_user: owner }) };
  return input("owner", label, { type: "users_select", ...element }, { hint });
}

/** Groups are picked and not typed, because a mistyped one would hide the doc from everyone. */
export function audienceInput(label: string, hint: string, groups: string[], chosen: string[] = []): Block {
  const byName = new Map([...groups, ...chosen].map((group) => [group.toLowerCase(), option(group, group)]));
  const options = [...byName.values()].sort((a, b) => a.text.text.localeCompare(b.text.text));
  if (options.length === 0) {
    return context("To restrict docs, make a user group in Slack, or list people in SURESEND_AUDIENCES.");
  }
  const initial = [...new Set(chosen.flatMap((group) => byName.get(group.toLowerCase()) ?? []))];
  const element: types.MultiStaticSelect = {
    type: "multi_static_select",
    placeholder: plain("Choose groups"),
    ...menuOf(options),
    ...(initial.length > 0 && { initial_options: initial }),
  };
  return input("audience", label, element, { hint });
}

/** A menu holds only so many options, unless they are in groups. */
export function menuOf(
  options: types.PlainTextOption[],
): Pick<types.StaticSelect, "options" | "option_groups"> {
  return options.length <= MAX_OPTIONS ? { options } : { option_groups: inHundreds(options) };
}

function inHundreds(options: types.PlainTextOption[]): NonNullable<types.MultiStaticSelect["option_groups"]> {
  return Array.from({ length: Math.ceil(options.length / MAX_OPTIONS) }, (_, index) => {
    const some = options.slice(index * MAX_OPTIONS, (index + 1) * MAX_OPTIONS);
    return { label: plain(`From ${some[0]?.text.text}`, MAX_OPTION), options: some };
  });
}

/** The same modal with a line of mrkdwn on top. Slack keeps what was typed, since the inputs keep their ids. */
export function withBanner(view: Modal, markup: string): Modal {
  const { title, submit, close, callback_id, private_metadata } = view;
  const blocks = [
    { ...section(markup), block_id: BANNER },
    ...view.blocks.filter((it) => it.block_id !== BANNER),
  ];
  // A view that Slack sent has more keys than it accepts, and null for a button that is not there.
  return {
    type: "modal",
    title,
    blocks,
    ...(submit && { submit }),
    ...(close && { close }),
    ...(callback_id && { callback_id }),
    private_metadata,
  };
}
