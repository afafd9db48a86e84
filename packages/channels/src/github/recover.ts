import { composePaginateRest as paginate } from "@octokit/plugin-paginate-rest";
import { LRUCache } from "lru-cache";
import { ZodError } from "zod";
import type { GitHub } from "./context.ts";
import { unless } from "./transport.ts";
import { handle, mayMatter } from "./webhook.ts";

/** GitHub never repeats a delivery that failed, but it keeps a log of them, with their payloads. */
export class Recovery {
  readonly #done = new LRUCache<string, true>({ max: 50_000 });

  constructor(private readonly github: GitHub) {}

  /** `trustAnswers`: false after a gap, when the database may have been restored to before what it acknowledged. */
  async run(since: number, trustAnswers: boolean, signal: AbortSignal): Promise<void> {
    const { api } = this.github.client;
    const missed = new Map<string, { id: string; event: string }>();
    for await (const { data } of paginate.iterator(api, "GET /app/hook/deliveries", { per_page: 100 })) {
      const recent = data.filter(({ delivered_at }) => Date.parse(delivered_at) >= since);
      for (const { id, guid, event, action, status_code: status } of recent) {
        if (trustAnswers && status >= 200 && status < 300) this.#done.set(guid, true);
        else if (mayMatter(event, action)) missed.set(guid, { id: String(id), event });
      }
      if (recent.length < data.length) break;
    }

    const failures: unknown[] = [];
    for (const [guid, { id, event }] of [...missed].reverse()) {
      signal.throwIfAborted();
      if (this.#done.has(guid)) continue;
      try {
        // The id is beyond 2^53, and so goes as a string.
        const delivery = await unless([404], api.request(`GET /app/hook/deliveries/${id}`));
        await handle(this.github, event, delivery?.data.request.payload ?? {});
        this.#done.set(guid, true);
      } catch (error) {
        // One that fails holds up the cursor, but not the others. One that cannot be read never will be.
        if (error instanceof ZodError) this.#done.set(guid, true);
        else if (failures.push(error) >= 10) break;
      }
    }
    if (failures.length > 0) throw failures[0];
  }
}
