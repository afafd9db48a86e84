import type { Duplex } from "node:stream";

/** Joins two sockets. Each end is passed on, and a failure of one side closes the other. */
export function splice(a: Duplex, b: Duplex): void {
  for (const [from, to] of [
    [a, b],
    [b, a],
  ] as const) {
    from.on("error", () => to.destroy()).on("close", () => to.end());
    from.pipe(to);
  }
}

export function ignore(): void {}
