import { expect, it, vi } from "vitest";
import { whileWaiting } from "../../src/util/event-loop.js";

it("takes no step when the answer is at hand", async () => {
  const step = vi.fn();
  const steps = (function* () {
    yield step();
  })();
  expect(await whileWaiting(Promise.resolve("saved"), steps)).toBe("saved");
  steps.next();
  expect(step).not.toHaveBeenCalled();
});

it("gives the answer although a step failed during the wait", async () => {
  let answer = (_: string) => {};
  const coming = new Promise((resolve) => {
    answer = resolve;
  });
  function* steps() {
    yield;
    setImmediate(answer, "read");
    throw new Error("a step failed");
  }
  expect(await whileWaiting(coming, steps())).toBe("read");
});
