import type { InputError } from "../../engine/input-error.js";
import { type Conversion, convert } from "./convert.js";
import type { Converted } from "./converted.js";

export type ChildAnswer = { converted: Converted } | { cause: string };

process.on("message", (conversion: Conversion) => {
  const answer = (message: ChildAnswer): unknown => process.send?.(message);
  convert(conversion).then(
    (converted) => answer({ converted }),
    (error: InputError) => answer({ cause: error.message }),
  );
});
process.on("disconnect", () => process.exit());
