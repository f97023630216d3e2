import type { Command } from "commander";
import { loadEnvironment } from "../../settings/environment.js";
import type { Diagnosis } from "./diagnosis.js";

const MARKS = { ok: "ok  ", note: "note", failed: "FAIL" };

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description(
      "test the settings, database, docs, Slack and model providers, and say how to mend what fails",
    )
    .action(async () => {
      const { diagnose } = await import("./diagnose.js");
      let failures = 0;
      let aboutDocs = "";
      for await (const diagnosis of diagnose(loadEnvironment())) {
        console.log(format(diagnosis));
        if (diagnosis.state === "failed") failures++;
        if (diagnosis.state === "note" && diagnosis.subject === "Docs") aboutDocs = " See the notes on Docs.";
      }
      console.log(failures === 0 ? `\nNothing to mend.${aboutDocs}` : `\n${failures} to mend.`);
      process.exitCode = failures === 0 ? 0 : 1;
    });
}

function format({ state, subject, text }: Diagnosis): string {
  const lead = `${MARKS[state]}  ${subject.padEnd(10)}`;
  return lead + text.replaceAll("\n", `\n${" ".repeat(lead.length)}`);
}
