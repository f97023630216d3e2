import type { webApi } from "@slack/bolt";
import { clip, escapeText, richText } from "../../blocks/text.js";
import type { DocStoreDeps } from "../../src/workflows/doc-store/dependencies.js";
import type { Log } from "../../src/workflows/ports.js";

const MAX_LINE = 600;

export function directMessages(slack: {
  slackFor(workspace: string): Promise<webApi.WebClient>;
  log: Log;
}): DocStoreDeps["tell"] {
  return async (workspace, person, lines) => {
    try {
      const client = await slack.slackFor(workspace);
      await client.chat.postMessage({
        channel: person,
        text: escapeText(lines[0] ?? "", MAX_LINE),
        blocks: [richText(lines.map((line) => clip(line, MAX_LINE)).join("\n"))],
        unfurl_links: false,
        unfurl_media: false,
      });
    } catch (error) {
      slack.log.warn({ workspace, person, error }, "Could not send a direct message");
    }
  };
}
