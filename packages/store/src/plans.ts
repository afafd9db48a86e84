import { LRUCache } from "lru-cache";

const MAX_NAMED = 500;
const NAMED_AT_USE = 3;
const RESULT_TYPE_CHANGED = "0A000";

/** Which SQL each connection plans only once, and under what name. */

const numbers = new Map<string, number>();
const uses = new LRUCache<string, number>({ max: 1000 });
const loans = new WeakMap<object, number>();
let generation = 0;

export function keepPlan(text: string): void {
  if (!numbers.has(text)) numbers.set(text, numbers.size);
}

/** Commands repeat a few look-ups by key while they hold a lock, and planning one costs more than running it. */
export function noteUse(text: string): void {
  if (numbers.has(text) || numbers.size >= MAX_NAMED) return;
  const count = (uses.get(text) ?? 0) + 1;
  uses.set(text, count);
  if (count === NAMED_AT_USE) keepPlan(text);
}

export function planName(text: string): string | undefined {
  const number = numbers.get(text);
  return number === undefined ? undefined : `farhand_${generation}_${number}`;
}

/**
 * A plan that was made while a table was small reads all of it, until Postgres next analyses the table. So a
 * connection plans afresh whenever its use has doubled.
 */
export function plansAreOld(connection: object): boolean {
  const count = (loans.get(connection) ?? 0) + 1;
  loans.set(connection, count);
  return count > NAMED_AT_USE && Number.isInteger(Math.log2(count));
}

/** A newer replica's migration can change what `select *` returns. Postgres then refuses the old plan, and did nothing. */
export function replanning<Result>(work: () => Promise<Result>): Promise<Result> {
  return work().catch((error) => {
    if (error?.code !== RESULT_TYPE_CHANGED) throw error;
    generation++;
    return work();
  });
}
