/**
 * Each file in rows/ exports `names`, the rows that it measures, and `run(bench)`, which returns them as
 * `{name, unit, farhand, peer?, peerName?, floor?, target, met, note?}`. `target` is text, and `met` is computed.
 * `bench` has `quick`, `seed`, `database()` (a new migrated Postgres database, fsync on), `peers()` (the folder
 * where tests/bench/peers/package.json is installed), `defer(cleanUp)` and `log(text)`.
 */

export function percentile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
}

export const median = (values) => percentile(values, 0.5);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Milliseconds that `work` takes. */
export async function time(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Runs the contenders in turn, `rounds` times after one to warm up, so that noise hits all alike. Returns each one's median. */
export async function interleave(rounds, contenders) {
  const entries = Object.entries(contenders);
  const samples = entries.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, [, measure]] of entries.entries()) {
      const value = await measure();
      if (round > 0) samples[index].push(value);
    }
  }
  return Object.fromEntries(entries.map(([name], index) => [name, median(samples[index].flat())]));
}
