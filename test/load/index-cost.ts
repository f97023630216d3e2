// Prints what indexing some docs costs. Each size gets a process of its own, run with --expose-gc.
import { Library } from "../../dist/src/docs/library.js";
import { parseDoc } from "../../dist/src/docs/parse.js";
import { docPath, docsFrom, docText } from "./workload.js";

const CHANGES = 21;

function memory() {
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

function timed(work: () => void) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

function index(library: Library, texts: Record<string, string>) {
  for (const [path, text] of Object.entries(texts)) library.put(parseDoc(path, text));
}

// Compiling the code is not indexing, and would flatter the larger size.
index(new Library(), docsFrom(50_000, 200));

const texts = docsFrom(0, Number(process.argv[2]));
const library = new Library();
const before = memory();
const ms = timed(() => index(library, texts));
const bytes = memory() - before;
const changes = Array.from({ length: CHANGES }, (_, doc) => ({ [docPath(doc)]: docText(doc, 1) }))
  .map((changed) => timed(() => index(library, changed)))
  .sort((a, b) => a - b);
console.log(JSON.stringify({ ms, bytes, oneDocMs: changes[(CHANGES - 1) / 2] }));
