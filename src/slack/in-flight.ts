/** Work that a shutdown waits for. */
export class InFlight {
  private readonly work = new Set<Promise<unknown>>();

  get size(): number {
    return this.work.size;
  }

  track<T>(promise: Promise<T>): Promise<T> {
    this.work.add(promise);
    return promise.finally(() => this.work.delete(promise));
  }

  async settled(): Promise<void> {
    while (this.work.size > 0) await Promise.allSettled(this.work);
  }
}
