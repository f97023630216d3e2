import { readFile } from "node:fs/promises";
import { z } from "zod";
import { composed } from "./slack/markup.js";
import type { Workspace } from "./slack/workspace.js";

const post = z.object({ from: z.string(), text: z.string() });
const samples = z.object({
  company: z.string(),
  /** `text` is what follows the slash command; `expect` is its verdict. */
  drafts: z.array(z.object({ title: z.string(), text: z.string(), expect: z.string() })),
  messages: z.array(post.extend({ in: z.string(), replies: z.array(post).default([]) })),
});

/** What the try-out page starts with. */
export type Samples = z.infer<typeof samples>;

/** With a team's own docs no draft can be offered, but the shortcuts still need a message to act on. */
const NO_SAMPLES: Samples = {
  company: "Your company",
  drafts: [],
  messages: [
    {
      in: "shared",
      from: "customer",
      text: "Hello! Could someone help me with a question?",
      replies: [{ from: "agent2", text: "Of course. What would you like to know?" }],
    },
  ],
};

export async function readSamples(file: string | undefined): Promise<Samples> {
  return file ? samples.parse(JSON.parse(await readFile(file, "utf8"))) : NO_SAMPLES;
}

/** These were posted before the app arrived, so it gets no events for them. */
export function postOpeningMessages(workspace: Workspace, { messages }: Samples): void {
  for (const message of messages) {
    const channel = workspace.channel(message.in).id;
    let threadTs: string | undefined;
    for (const { from, text } of [message, ...message.replies]) {
      const { ts } = workspace.post({
        ...composed(text),
        channel,
        user: workspace.person(from).id,
        threadTs,
      });
      threadTs ??= ts;
    }
  }
}
