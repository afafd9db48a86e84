import { type Completion, type Model, ModelError, type ModelRequest } from "./model.ts";

/** Long enough that not every step waits on a provider that is down, and that the fallback's cache pays. */
const REST_MS = 60_000;

/**
 * Asks `fallback` when `primary` is down or answers with nothing usable. A bad key or an empty balance is not
 * covered up: somebody has to hear of it.
 */
export function withFallback(primary: Model, fallback: Model): Model {
  let restUntil = 0;
  const order = (): [Model, Model] => (Date.now() < restUntil ? [fallback, primary] : [primary, fallback]);

  async function ask(model: Model, request: ModelRequest): Promise<Completion | ModelError> {
    try {
      const completion = await model.complete(request);
      if (model === primary) restUntil = 0;
      return completion;
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      if (model === fallback) return error;
      if (error.fault !== "outage" && error.fault !== "garbled") throw error;
      if (error.fault === "outage") restUntil = Date.now() + Math.max(REST_MS, error.retryAfterMs ?? 0);
      return error;
    }
  }

  return {
    get window(): number {
      return order()[0].window;
    },
    async complete(request: ModelRequest): Promise<Completion> {
      const errors = new Map<Model, ModelError>();
      for (const model of order()) {
        const outcome = await ask(model, request);
        if (!(outcome instanceof ModelError)) return outcome;
        errors.set(model, outcome);
      }
      const [first, second] = [errors.get(primary), errors.get(fallback)];
      // Compaction lets the fallback carry on. Otherwise the primary may yet recover, so its fault decides.
      if (second?.fault === "overflow") throw second;
      const message = `${first?.message} The fallback failed too: ${second?.message}`;
      throw new ModelError(first?.fault ?? "outage", message, first?.retryAfterMs);
    },
  };
}
