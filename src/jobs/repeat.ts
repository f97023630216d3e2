/** Runs `step` after each pause, never two at once. The result stops it, and waits for a step under way. */
export function repeat(
  pauseMs: number,
  step: () => Promise<void>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  let current: Promise<void> | undefined;
  const timer = setInterval(() => {
    current ??= step()
      .catch(onError)
      .finally(() => {
        current = undefined;
      });
  }, pauseMs);
  return async () => {
    clearInterval(timer);
    await current;
  };
}
