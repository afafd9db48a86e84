import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

type Falsy = false | null | undefined | 0 | "";

/** Polls until `probe` gives something, and returns that. */
export async function until<T>(
  what: string,
  probe: () => T | Falsy | Promise<T | Falsy>,
  timeoutMs = 45_000,
): Promise<T> {
  const began = Date.now();
  for (;;) {
    const value = await probe();
    if (value) return value;
    const waited = Date.now() - began;
    if (waited > timeoutMs) throw new Error(`Gave up waiting until ${what}.`);
    // Probes take the processor from what they wait for, so a long wait makes fewer.
    await sleep(Math.min(25 + waited / 10, 250));
  }
}

/**
 * A port that stays free for this process's servers, however late they start and however often they restart. It is below
 * the range that the system hands out, and other tests keep off it because its UDP twin is held until this process ends.
 */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(20_000, 32_000);
    const claim = createSocket("udp4").unref();
    try {
      await once(claim.bind(port, "127.0.0.1"), "listening");
      const probe = createServer().listen(port, "127.0.0.1");
      await once(probe, "listening");
      await once(probe.close(), "close");
      return port;
    } catch (error) {
      claim.close();
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    }
  }
}
