import { finishInTurns } from "../util/event-loop.js";
import { readInSteps } from "./builtin/read.js";
import { rewriteBuiltIn } from "./builtin/rewrite.js";
import { compareWithModel } from "./model/compare-docs.js";
import { generaliseWithModel } from "./model/generalise.js";
import { type Model, ModelUnavailable } from "./model/model.js";
import { readWithModel, rewriteWithModel } from "./model/model-reader.js";
import { wordFixWithModel } from "./model/word-fix.js";
import type { Reader } from "./reader.js";

const builtIn: Reader = {
  read: async (request) => ({
    reading: await finishInTurns(readInSteps(request)),
    reader: { name: "builtin" },
    notices: [],
  }),
  compare: async () => undefined,
  rewrite: async (request) => rewriteBuiltIn(request),
  generalise: async () => undefined,
  wordFix: async () => undefined,
};

/** A reader for one check. Once its model fails, the built-in reader does the rest of that check. */
export function makeReader(model?: Model): Reader {
  if (!model) return builtIn;
  let failure: ModelUnavailable | undefined;

  const attempt = async <T>(ask: () => Promise<T>): Promise<T | undefined> => {
    try {
      return failure ? undefined : await ask();
    } catch (error) {
      if (!(error instanceof ModelUnavailable)) throw error;
      failure = error;
      return undefined;
    }
  };

  return {
    read: async (request) =>
      (await attempt(() => readWithModel(model, request))) ?? {
        reading: await finishInTurns(readInSteps(request)),
        reader: { name: "builtin", limited: true },
        notices: failure ? [failure.message] : [],
      },
    compare: (request) => attempt(() => compareWithModel(model, request)),
    rewrite: async (request) =>
      (await attempt(() => rewriteWithModel(model, request))) ?? rewriteBuiltIn(request),
    generalise: (request) => attempt(() => generaliseWithModel(model, request)),
    wordFix: (request) => attempt(() => wordFixWithModel(model, request)),
  };
}
