/** Doubles from half a second up to `maxMs`, with jitter so that Sessions do not return in step. */
export function backoff(failures: number, maxMs = 60_000): number {
  return Math.round(Math.min(maxMs, 250 * 2 ** failures) * (0.75 + Math.random() / 4));
}
