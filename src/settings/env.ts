import { InputError } from "../engine/input-error.js";

/** Reads settings and gathers every problem, so that one message can name them all. */
export class Env {
  private readonly problems: string[] = [];

  constructor(private readonly values: Record<string, string | undefined>) {}

  /** A blank value counts as unset. */
  text(name: string): string | undefined {
    return this.values[name]?.trim() || undefined;
  }

  list(name: string): string[] {
    return (this.text(name) ?? "")
      .split(",")
      .map((item) => item.trim())
      .filter(Boolean);
  }

  number(name: string, fallback: number, least = 0): number {
    const value = Number(this.text(name) ?? fallback);
    if (Number.isFinite(value) && value >= least) return value;
    this.problem(`${name} must be a number, ${least} or more.`);
    return fallback;
  }

  flag(name: string, fallback: boolean): boolean {
    const value = this.text(name)?.toLowerCase();
    if (value === undefined) return fallback;
    if (["true", "yes", "on", "1"].includes(value)) return true;
    if (["false", "no", "off", "0"].includes(value)) return false;
    this.problem(`${name} must be true or false.`);
    return fallback;
  }

  problem(message: string): void {
    this.problems.push(message);
  }

  throwIfWrong(): void {
    if (this.problems.length === 0) return;
    const lines = this.problems.map((problem) => `  - ${problem}`).join("\n");
    throw new InputError("BAD_SETTINGS", `Mend these settings in the environment or .env:\n${lines}`);
  }
}
