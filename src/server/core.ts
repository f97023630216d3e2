import type { IncomingMessage, ServerResponse } from "node:http";
import type { App, Context, webApi } from "@slack/bolt";
import type { Registry } from "prom-client";
import type { Db } from "../../db/database.js";
import type { Settings } from "../settings/settings.js";
import type { Admins, Directory, Jobs, Log, Vault } from "../workflows/ports.js";

export type RouteHandler = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;
export type Step = () => void | Promise<void>;

/** What every area is wired to. */
export interface Core {
  settings: Settings;
  db: Db;
  log: Log;
  jobs: Jobs;
  vault: Vault;
  bolt: App;
  directory: Directory & { groups(workspace: string): Promise<string[]> };
  admins: Admins;
  metrics: Registry;
  /** Gets the docs and connectors of the server's own settings. With OAuth, it comes and goes with its installation. */
  readonly homeWorkspace: string | undefined;
  /** Its calls wait out a 429 and are never repeated otherwise, so a lost response cannot post twice. */
  slackFor(workspace: string): Promise<webApi.WebClient>;
  workspaceOf(context: Context): string;
  /** `path` is exact, or ends in "/*". The method "*" takes any. The body is left unread. */
  route(method: string, path: string, handler: RouteHandler): void;
  /** True for the first caller with this key in `seconds` (a day by default), on any replica. */
  once(workspace: string, key: string, options?: { seconds?: number; tx?: Db }): Promise<boolean>;
  /** Runs `start` in one process while there is a home workspace, and the step that it returns on stepping down. */
  lead(name: string, start: () => Promise<Step>): void;
  /** Aborted when a shutdown begins. Long jobs should throw then, and are run again later. */
  stopping: AbortSignal;
  now(): Date;
  /** Adds a condition to /readyz, under this name. */
  readyWhen(name: string, isReady: () => Promise<boolean>): void;
  /** Runs in order, once jobs can be added and before Slack is listened to. */
  onStart(step: Step): void;
  /** Runs in reverse order, after work has drained and before the database closes. */
  onStop(step: Step): void;
  /** Runs on every replica after a workspace's data is deleted, to drop what is kept in memory. */
  onUninstall(forget: (workspace: string) => void): void;
}
