const FIVE_MINUTES = 300_000;

/** Keeps what `load` gave for a few minutes. A failure is not kept. */
export function remember<T>(load: () => Promise<T>): () => Promise<T> {
  let kept: { value: Promise<T>; until: number } | undefined;
  return () => {
    if (!kept || kept.until < Date.now()) {
      const value = load().catch((error: unknown) => {
        kept = undefined;
        throw error;
      });
      kept = { value, until: Date.now() + FIVE_MINUTES };
    }
    return kept.value;
  };
}
