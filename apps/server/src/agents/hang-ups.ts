import type { FastifyInstance, FastifyReply } from "fastify";

/** For requests that wait: gives a signal that aborts when the caller goes, or the server is closing. */
export function hangUps(app: FastifyInstance): (reply: FastifyReply) => AbortSignal {
  const waiting = new Set<AbortController>();
  app.addHook("preClose", async () => {
    for (const each of waiting) each.abort();
  });
  return ({ raw }) => {
    const controller = new AbortController();
    if (raw.destroyed) return AbortSignal.abort();
    waiting.add(controller);
    raw.once("close", () => {
      waiting.delete(controller);
      controller.abort();
    });
    return controller.signal;
  };
}
