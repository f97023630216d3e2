import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { findAbove, type SiteFiles } from "./site-files.js";

/** What a page or partial can name. */
export interface VariableScope {
  path: string;
  frontMatter: Record<string, unknown>;
  /** An include's arguments, and what the text itself sets. Undefined for one whose value is not known. */
  locals: Map<string, string | undefined>;
}

const DATA_TYPES = ["yml", "yaml", "json", "toml"];
const SETTINGS = ["_config", "hugo", "config", "config/_default/hugo", "config/_default/config"];
/** Filters that change no word. */
const HARMLESS = /\s*\|\s*(?:escape|markdownify|strip|relative_url|absolute_url|safe|safeHTML)\b/g;
const PAGE = /^(?:page\.vars|page|markdoc\.frontmatter|frontmatter|current_page\.data|params)\./i;

function withTypes(stem: string): string[] {
  return DATA_TYPES.map((type) => `${stem}.${type}`);
}

/** The value of a plain name or string. Anything that would have to be computed has none. */
export async function lookUp(
  written: string,
  scope: VariableScope,
  files: SiteFiles,
): Promise<string | undefined> {
  const expression = written.replace(HARMLESS, "").trim();
  const literal = /^"([^"#]*)"$|^'([^']*)'$|^(\d[\d.]*)$/.exec(expression);
  if (literal) return literal[1] ?? literal[2] ?? literal[3];
  const name = expression.replace(/\[[:"']([\w-]+)["']?\]/g, ".$1").replace(/^[$@.]/, "");
  if (!/^[a-z_][\w-]*(?:\.[\w-]+){0,8}$/i.test(name)) return undefined;
  const local = name.replace(/^(?:include|props|locals)\./, "");
  if (scope.locals.has(local)) return scope.locals.get(local);
  if (PAGE.test(name))
    return at(
      scope.frontMatter,
      name.replace(PAGE, "").replace(/^/, /^page\.vars/.test(name) ? "vars." : ""),
    );
  const inFile = async (places: string[], key: string): Promise<string | undefined> => {
    const path = findAbove(files, places, scope.path);
    return path && at(await dataIn(path, files), key);
  };
  const data = /^(?:site\.)?data\.(.+)/i.exec(name)?.[1]?.split(".") ?? [];
  for (let depth = 1; depth < data.length; depth++) {
    const stem = data.slice(0, depth).join("/");
    const value = await inFile(
      [`_data/${stem}`, `data/${stem}`].flatMap(withTypes),
      data.slice(depth).join("."),
    );
    if (value !== undefined) return value;
  }
  if (name.startsWith("space.vars.")) return inFile([".gitbook/vars.yaml"], name.slice("space.vars.".length));
  if (!/^site\./i.test(name)) return undefined;
  const key = name.slice("site.".length).replace(/^Params/, "params");
  // A site's settings may be spread over several files.
  for (const stem of SETTINGS) {
    const value = await inFile(withTypes(stem), key);
    if (value !== undefined) return value;
  }
  return key.startsWith("params.")
    ? inFile(withTypes("config/_default/params"), key.slice("params.".length))
    : undefined;
}

const parsed = new WeakMap<SiteFiles, Map<string, unknown>>();

async function dataIn(path: string, files: SiteFiles): Promise<unknown> {
  const known = parsed.get(files) ?? new Map<string, unknown>();
  parsed.set(files, known);
  if (known.has(path)) return known.get(path);
  const text = (await files.read(path)) ?? "";
  try {
    known.set(
      path,
      path.endsWith(".toml") ? parseToml(text) : parseYaml(text, { schema: "failsafe", logLevel: "error" }),
    );
  } catch {
    // Its variables stay unfilled, and are named as such.
    known.set(path, undefined);
  }
  return known.get(path);
}

function at(data: unknown, name: string): string | undefined {
  let value = data;
  for (const key of name.split(".")) {
    value =
      value && typeof value === "object" && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  }
  return /^(?:string|number)$/.test(typeof value) && value !== ""
    ? String(value)
        .trim()
        .replace(/\s*\n\s*/g, " ")
    : undefined;
}
