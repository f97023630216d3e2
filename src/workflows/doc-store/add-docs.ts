import { randomBytes, randomUUID } from "node:crypto";
import type { DocRow } from "../../../db/docs.js";
import { isDocFile } from "../../docs/file-kinds.js";
import { parseDoc } from "../../docs/parse.js";
import { type ReadDocs, readFile } from "../../docs/read-file.js";
import type { DocKind } from "../../engine/doc-meta.js";
import { InputError } from "../../engine/input-error.js";
import { type Access, accessOf } from "./access.js";
import { tryOrTell } from "./awaited-job.js";
import type { DocStoreDeps } from "./dependencies.js";
import type { CachedDoc } from "./doc-cache.js";
import { type Assignment, assigned, mustBeColleague } from "./manage.js";
import { storableDocs, store } from "./save.js";
import { UPLOADS } from "./server-docs.js";
import { digest, metaOf, verified } from "./standing.js";
import { tellOfUnreadable, unreadableLines } from "./unreadable.js";

export const UPLOAD_JOB = "docs.upload";
const OUR_FAULT = "Something went wrong on SureSend's side. Upload it again later.";

export interface Adding extends Assignment {
  verify: boolean;
}

export interface UploadJob extends Adding {
  id: string;
  workspace: string;
  by: string;
  files: { id: string; name: string }[];
}

/** Rejects with InputError when Slack will not give the file, or it is too big. */
export type Download = (workspace: string, id: string) => Promise<Uint8Array>;

export function mustBeAbleToAdd(access: Access): void {
  if (!access.adds) throw new InputError("NOT_ALLOWED", "Only admins and people who own a doc can add docs.");
}

/** Gives the new doc's path. */
export async function pasteDoc(
  deps: DocStoreDeps,
  access: Access,
  { title, text, kind, ...adding }: Adding & { title: string; text: string; kind?: DocKind },
): Promise<string> {
  mustBeAbleToAdd(access);
  await mustBeColleague(deps, access, adding.owner);
  const [cleanTitle = "", body = ""] = [title, text].map((words) => words.replaceAll("\0", "").trim());
  if (!cleanTitle || !body) throw new InputError("EMPTY_DOC", "A doc needs a title and some text.");
  const name = `${fileName(cleanTitle)}.md`;
  const earlier = await uploadCalled(deps, access, name);
  if (earlier && !earlier.row.removedBy && earlier.text !== body) {
    throw new InputError(
      "DOC_EXISTS",
      "There is already a doc with this title. Edit that one, or change the title.",
    );
  }
  const path = earlier?.row.origin ?? newPath(name);
  const docs = [parseDoc(path, body, { title: cleanTitle, kind })];
  await add(deps, access, path, { docs, unreadable: [] }, adding);
  return path;
}

export async function requestUpload(
  deps: DocStoreDeps,
  access: Access,
  upload: Adding & Pick<UploadJob, "files">,
): Promise<void> {
  mustBeAbleToAdd(access);
  await mustBeColleague(deps, access, upload.owner);
  if (upload.files.length === 0) throw new InputError("NO_FILES", "Choose a file first.");
  const { workspace, id: by } = access.person;
  await deps.jobs.add<UploadJob>(UPLOAD_JOB, { ...upload, id: randomUUID(), workspace, by });
}

export function runUpload(deps: DocStoreDeps, download: Download, job: UploadJob): Promise<void> {
  const { workspace, by, id, files } = job;
  return tryOrTell(deps, {
    workspace,
    key: `upload:${id}`,
    work: (isLast) => addFiles(deps, download, job, isLast),
    giveUp: () =>
      deps.tell(workspace, by, [
        `Your upload did not finish. ${OUR_FAULT}`,
        ...files.map(({ name }) => `✗ ${fileName(name)} may not have been added.`),
      ]),
  });
}

/** A file replaces the earlier upload of its name, so running twice adds nothing twice. */
async function addFiles(
  deps: DocStoreDeps,
  download: Download,
  job: UploadJob,
  isLast: boolean,
): Promise<void> {
  const { workspace, by } = job;
  const access = await accessOf(deps, await deps.directory.person(workspace, by));
  const lines: string[] = [];
  for (const file of job.files) {
    const name = fileName(file.name);
    try {
      if (!isDocFile(name)) {
        throw new InputError(
          "NOT_A_DOC",
          "Use Markdown, text, HTML, docx, PDF, CSV, xlsx, or a zip of them.",
        );
      }
      const earlier = await uploadCalled(deps, access, name);
      const path = earlier?.row.origin ?? newPath(name);
      const read = storableDocs(await readFile(path, await download(workspace, file.id)));
      if (read.docs.length + read.unreadable.length === 0)
        throw new InputError("NO_DOCS", "It holds no docs.");
      await tellOfUnreadable(deps, workspace, await add(deps, access, path, read, job), by);
      const count = read.docs.length === 1 ? "" : ` (${read.docs.length.toLocaleString("en")} docs)`;
      if (read.docs.length > 0) lines.push(`✓ ${name} was ${earlier ? "replaced" : "added"}${count}.`);
      if (read.unreadable.length > 0) lines.push("✗ Could not be read:", ...unreadableLines(read.unreadable));
    } catch (error) {
      const isTheirs = error instanceof InputError;
      if (!isTheirs && !isLast) throw error;
      if (!isTheirs) deps.log.error({ workspace, file: file.id, error }, "An upload could not be added");
      lines.push(`✗ ${name} was not added. ${isTheirs ? error.message : OUR_FAULT}`);
    }
  }
  await deps.docCache(workspace);
  await deps.tell(workspace, by, ["Your upload has finished.", ...lines]);
}

function fileName(name: string): string {
  return [...name.replace(/[\p{Cc}/\\]/gu, "-").replace(/^\.+/, "")].slice(-200).join("");
}

/** Each has a folder of its own, so that a name in use by a hidden doc is as free as any other. */
function newPath(name: string): string {
  return `${UPLOADS}/${randomBytes(4).toString("hex")}/${name}`;
}

async function uploadCalled(
  deps: DocStoreDeps,
  access: Access,
  name: string,
): Promise<CachedDoc | undefined> {
  const named = (await deps.docCache(access.person.workspace))
    .entries()
    .filter(({ row }) => row.source === UPLOADS && row.origin.endsWith(`/${name}`));
  const others = new Set(named.filter((entry) => !access.edits(entry)).map(({ row }) => row.origin));
  return named.find(({ row }) => !others.has(row.origin));
}

async function add(
  deps: DocStoreDeps,
  { person }: Access,
  origin: string,
  read: ReadDocs,
  { owner, audience, verify }: Adding,
): Promise<string[]> {
  const { workspace, id: by } = person;
  const { sources } = (await deps.docCache(workspace)).sourceSettings;
  const defaultOwner = sources.find(({ name }) => name === UPLOADS)?.defaultOwner;
  const adjust = (row: DocRow): DocRow => {
    const unowned = !metaOf(row).owner && !defaultOwner;
    // An empty choice must not lift a restriction that the doc itself, or its earlier version, has.
    const to = {
      owner: owner ?? (unowned ? by : undefined),
      audience: audience?.length ? audience : undefined,
    };
    const doc = { ...assigned(row, to), removedBy: null };
    return verify && !doc.unreadable ? verified(doc, deps.now()) : doc;
  };
  const originals = [{ origin, fingerprint: digest(origin), ...read }];
  return store(deps, { workspace, source: UPLOADS, originals, by, adjust });
}
