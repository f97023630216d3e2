import { type Connector, PATIENCE } from "../connector.js";
import { Service } from "../service.js";
import { Walk } from "./walk.js";

export interface NotionOptions {
  url: string;
  timeoutMs: number;
  token: string;
  /** Ids of pages or databases. Each is a section, with everything below it. */
  roots: string[];
}

export function notion({ url, timeoutMs, token, roots }: NotionOptions): Connector {
  const service = new Service({
    label: "Notion",
    url,
    timeoutMs,
    patienceMs: PATIENCE.sync,
    credentials: "NOTION_TOKEN",
    headers: { "notion-version": "2026-03-11" },
    token: () => token,
  });
  return {
    source: {
      name: "notion",
      label: "Notion",
      async *list() {
        const walk = new Walk(service, roots);
        for (const root of roots) yield* walk.root(root);
      },
    },
  };
}
