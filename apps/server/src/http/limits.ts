import { Transform } from "node:stream";
import { Refusal } from "@farhand/protocol";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";

/** docs/limits.md states these. Each replica counts for itself, so none costs a database statement. */

const MIB = 1024 * 1024;
const MINUTE = 60_000;

export const BODY_BYTES = MIB;
/** GitHub sends up to 25 MB, and mail providers about as much. */
export const HOOK_BYTES = 32 * MIB;
export const LARGE_BODIES_BYTES = 8 * HOOK_BYTES;
export const REQUEST_MS = 120_000;
export const ATTEMPTS_PER_MINUTE = 30;

/** By route, address and replica. */
export const THROTTLED = { rateLimit: { max: ATTEMPTS_PER_MINUTE, timeWindow: MINUTE } };

interface Rate {
  perMinute: number;
  /** The variable that sets it. */
  variable: string;
  keyOf(request: FastifyRequest): string;
  /** A request that fails to prove itself is not counted, so that a stranger cannot use up the real sender's share. */
  provedOnly?: true;
}

/** One allowance for all the routes of a scope. A request over it is refused before its body is read. */
export function limitRate(scope: FastifyInstance, { perMinute, variable, keyOf, provedOnly }: Rate): void {
  const count = scope.createRateLimit({ max: perMinute, timeWindow: MINUTE, keyGenerator: keyOf });
  scope.addHook("onRequest", async (request, reply) => {
    const use = await count(request, { increment: !provedOnly });
    if (use.isAllowed || !use.isExceeded) return;
    reply.header("retry-after", use.ttlInSeconds);
    throw new Refusal(
      `That is more than ${perMinute} requests a minute. Try again in ${use.ttlInSeconds} s, or raise ${variable} on the server.`,
      429,
    );
  });
  if (provedOnly) {
    scope.addHook("onResponse", (request, reply, done) => {
      if (reply.statusCode < 400) void count(request);
      done();
    });
  }
}

/** A signature can be checked only once the whole body is in memory, so strangers could otherwise fill that. */
export function limitLargeBodies(scope: FastifyInstance): void {
  let held = 0;
  function meter(reply: FastifyReply): Transform {
    let own = 0;
    const metered = new Transform({
      transform(chunk: Buffer, _, next) {
        own += chunk.length;
        held += chunk.length;
        if (own <= BODY_BYTES || held <= LARGE_BODIES_BYTES) return next(null, chunk);
        next(new Refusal("Too many large messages are arriving at once. Send this one again in a minute.", 429));
      },
    });
    reply.raw.once("close", () => {
      metered.destroy();
      held -= own;
    });
    return metered;
  }
  scope.addHook("preParsing", ({ headers }, reply, body, done) => {
    done(null, Number(headers["content-length"]) <= BODY_BYTES ? body : body.pipe(meter(reply)));
  });
}
