import { InputError } from "../../engine/input-error.js";
import { failure } from "../../workflows/failure.js";

/** One line of the doctor's report. One that failed says how to mend it. */
export interface Diagnosis {
  subject: "Settings" | "Database" | "Docs" | "Slack" | "Model";
  state: "ok" | "note" | "failed";
  text: string;
}

/** An InputError carries its own advice. Any other error's message could hold a password, so only its code shows. */
export function failedBy(subject: Diagnosis["subject"], error: unknown, advice: string): Diagnosis {
  if (error instanceof InputError) return { subject, state: "failed", text: error.message };
  const { name, code, cause } = failure(error);
  return {
    subject,
    state: "failed",
    text: `It could not be used (${cause?.code ?? code ?? name}). ${advice}`,
  };
}
