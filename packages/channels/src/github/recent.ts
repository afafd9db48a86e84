import { LRUCache } from "lru-cache";

/** A cache whose concurrent misses share one request. */
export class Recent<Value> {
  readonly #entries: LRUCache<string, Promise<Value>>;

  constructor(
    private readonly lifeOf: (value: Value) => number,
    max = 10_000,
  ) {
    this.#entries = new LRUCache({ max });
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  get(key: string, load: () => Promise<Value>, fresh = false): Promise<Value> {
    const known = fresh ? undefined : this.#entries.get(key);
    if (known) return known;
    const loading = load();
    this.#entries.set(key, loading);
    loading.then(
      (value) => this.#entries.peek(key) === loading && this.#entries.set(key, loading, { ttl: this.lifeOf(value) }),
      () => this.#entries.delete(key),
    );
    return loading;
  }

  clear(): void {
    this.#entries.clear();
  }
}
