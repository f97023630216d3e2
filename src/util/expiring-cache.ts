/** Remembers look-ups for a while. Callers that ask at once share one, and a failure is not kept. */
export class ExpiringCache<Value> {
  private readonly entries = new Map<string, { value: Promise<Value>; until: number }>();

  constructor(
    private readonly lifeMs: number,
    private readonly now: () => Date = () => new Date(),
  ) {}

  get(key: string, load: () => Promise<Value>): Promise<Value> {
    const now = this.now().getTime();
    // Entries are in order of age.
    for (const [oldKey, { until }] of this.entries) {
      if (until > now) break;
      this.entries.delete(oldKey);
    }
    const known = this.entries.get(key);
    if (known) return known.value;
    const entry = { value: load(), until: now + this.lifeMs };
    this.entries.set(key, entry);
    entry.value.catch(() => this.entries.get(key) === entry && this.entries.delete(key));
    return entry.value;
  }

  forget(key: string): void {
    this.entries.delete(key);
  }
}

/** An `ExpiringCache` of one value. */
export function cached<Value>(lifeMs: number, load: () => Promise<Value>): () => Promise<Value> {
  const cache = new ExpiringCache<Value>(lifeMs);
  return () => cache.get("", load);
}
