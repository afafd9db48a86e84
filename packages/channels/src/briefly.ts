import { LRUCache } from "lru-cache";

/** Remembers answers for a minute: that is how long a change of name, membership or privacy can go unseen. */
export function briefly<Value extends object>(look: (id: string) => Promise<Value>): (id: string) => Promise<Value> {
  const cache = new LRUCache<string, Value>({ max: 5000, ttl: 60_000, ignoreFetchAbort: true, fetchMethod: look });
  return (id) => cache.forceFetch(id);
}
