import { setTimeout as sleep } from "node:timers/promises";
import { Registry } from "prom-client";
import { type Database, openDatabase } from "../../db/database.js";
import { claimOnce, dropLapsedClaims } from "../../db/once.js";
import { messageAdmins } from "../../handlers/admins.js";
import { lead } from "../jobs/leader.js";
import { JobQueue } from "../jobs/queue.js";
import type { Settings } from "../settings/settings.js";
import { storageOf } from "../settings/storage.js";
import { workspaceOf } from "../slack/installs.js";
import { openSlackWorkspaces, type SlackWorkspaces } from "../slack/workspaces.js";
import type { Log } from "../workflows/ports.js";
import type { Core, Step } from "./core.js";
import { type ReadyConditions, serveHealth } from "./health.js";
import { HttpServer } from "./http-server.js";
import { createLog } from "./log.js";
import { eraseOnUninstall } from "./uninstall.js";
import { vaultFor } from "./vault.js";

const DAY_SECONDS = 86_400;
/** A check's default deadline, and within the 30 seconds that most hosts allow. */
const DRAIN_MS = 22_000;

export interface ServerOptions {
  log?: Log;
  now?: () => Date;
  openDatabase?: typeof openDatabase;
}

/** Holds the core, and starts and stops what is wired to it, in order. */
export class Server {
  readonly core: Core;
  private readonly jobs: JobQueue;
  private readonly starts: Step[] = [];
  private readonly leads: Step[] = [];
  private readonly stops: Step[] = [];
  private readonly stopping = new AbortController();
  private stopped?: Promise<void>;

  static async open(settings: Settings, options: ServerOptions): Promise<Server> {
    const { log = createLog(settings.server.logLevel), now = () => new Date() } = options;
    if (!settings.slack) throw new Error("The server needs Slack's settings, or the simulation's.");
    const database = await (options.openDatabase ?? openDatabase)(storageOf(settings.storage));
    try {
      const http = new HttpServer(log);
      const base = {
        settings,
        log,
        now,
        route: http.route,
        metrics: new Registry(),
        vault: vaultFor(settings),
      };
      return new Server(base, database, http, await openSlackWorkspaces(settings.slack, database, base));
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  private constructor(
    base: Pick<Core, "settings" | "log" | "now" | "route" | "metrics" | "vault">,
    private readonly database: Database,
    private readonly http: HttpServer,
    readonly slack: SlackWorkspaces,
  ) {
    const { log, now, metrics, settings } = base;
    const { db } = database;
    const { connection, directory, slackFor, installs, onUninstall } = slack;
    const once: Core["once"] = (workspace, key, { seconds = DAY_SECONDS, tx = db } = {}) =>
      claimOnce(tx, { workspace, key, until: new Date(now().getTime() + seconds * 1000) }, now());
    this.jobs = new JobQueue(database, log, metrics);
    const conditions: ReadyConditions = new Map([["slack", async () => connection.connected]]);
    this.core = {
      ...base,
      db,
      once,
      directory,
      slackFor,
      get homeWorkspace() {
        return installs.home;
      },
      workspaceOf,
      onUninstall,
      stopping: this.stopping.signal,
      jobs: this.jobs,
      bolt: connection.bolt,
      admins: messageAdmins({ directory, slackFor, once, log }),
      readyWhen: (name, isReady) => void conditions.set(name, isReady),
      onStart: (step) => void this.starts.push(step),
      onStop: (step) => void this.stops.push(step),
      lead: (name, start) => {
        const task = { name, start, isWanted: () => installs.home !== undefined };
        this.leads.push(async () => void this.stops.push(await lead(database, task, log)));
      },
    };
    serveHealth(this.core, http, conditions);
    if (settings.slack?.oauth) {
      eraseOnUninstall(this.core, (workspace) => slack.announce({ workspace, uninstalled: true }));
    }
    this.jobs.every("database.tidy", "17 * * * *", async () => {
      await dropLapsedClaims(db, now());
      // PGlite has no autovacuum.
      if (database.kind === "pglite") await database.script("vacuum analyze");
    });
  }

  /** Resolves with the address that it answers on. */
  async start(): Promise<string> {
    const { server, slack } = this.core.settings;
    // The port opens first, since reading many docs can take longer than a host waits for /healthz.
    const url = await this.http.listen(
      server.port,
      server.host ?? (slack?.appToken ? "127.0.0.1" : undefined),
    );
    const starting = this.startWork();
    this.http.holdUntil(starting);
    await starting;
    return url;
  }

  /** Takes nothing new, finishes what is under way, then closes. What outlasts that is run again elsewhere. */
  stop(): Promise<void> {
    this.stopping.abort();
    this.stopped ??= this.shutDown();
    return this.stopped;
  }

  async idle(): Promise<boolean> {
    return this.slack.connection.inFlight.size === 0 && (await this.jobs.idle());
  }

  private async startWork(): Promise<void> {
    const { homeWorkspace, directory } = this.core;
    // Starts on the list of people, so that the first check need not.
    if (homeWorkspace) directory.admins(homeWorkspace).catch(() => {});
    await this.jobs.open();
    for (const step of [...this.starts, ...this.leads]) await step();
    await this.jobs.start();
    await this.slack.connection.connect();
  }

  private async shutDown(): Promise<void> {
    const { connection } = this.slack;
    const drain = async () => {
      await Promise.all([connection.disconnect(), this.http.drain()]);
      await connection.inFlight.settled();
      await this.jobs.drain();
    };
    const steps: Step[] = [
      () => Promise.race([drain(), sleep(DRAIN_MS, undefined, { ref: false })]),
      () => this.http.close(),
      ...this.stops.toReversed(),
      () => this.jobs.close(),
      () => this.database.close(),
    ];
    for (const step of steps) {
      try {
        await step();
      } catch (error) {
        this.core.log.error({ error }, "A step of the shutdown failed");
      }
    }
  }
}
