import { announce, type Command, type Engine, post } from "@farhand/engine";
import { backoff, type ModelError, type Session } from "@farhand/loop";
import { maySee } from "@farhand/protocol";
import { sql } from "kysely";

/** About half a minute of failed attempts. */
const MENTION_AFTER_FAILURES = 6;

/** Whether waiting can help. Otherwise the request itself is at fault. */
export const isProviderTrouble = ({ fault }: ModelError): boolean => fault === "setup" || fault === "outage";

/**
 * Work waits out a bad key, an empty balance or an outage. Each Thread that waits is told once.
 * Returns how long to wait.
 */
export async function waitOutTrouble(
  engine: Engine,
  session: Session,
  error: ModelError,
  waitingThreads: (c: Command) => Promise<string[]>,
): Promise<number> {
  if (error.fault === "setup" || session.failures >= MENTION_AFTER_FAILURES) {
    await engine.command(session.teamId, async (c) => {
      const { modelProblemAt } = await c.db
        .updateTable("teams")
        .set({ modelProblem: error.message, modelProblemAt: sql`coalesce(model_problem_at, now())` })
        .where("id", "=", c.teamId)
        .returning("modelProblemAt")
        .executeTakeFirstOrThrow();
      announce(c, "settings", "model");
      for (const threadId of new Set(await waitingThreads(c))) {
        const { audience } = await c.db
          .selectFrom("threads")
          .select("audience")
          .where("id", "=", threadId)
          .executeTakeFirstOrThrow();
        // The provider's words may name an account or an internal address.
        const cause = maySee(audience, "team") ? error.message : "An admin can see why in the console.";
        const text = `I cannot use the model. ${cause} Your request is kept, and goes on once that is mended.`;
        await post(c, { threadId, kind: "notice", text, once: `model:${modelProblemAt?.getTime()}` });
      }
    });
  }
  return Math.max(Math.min(error.retryAfterMs ?? 0, 15 * 60_000), backoff(session.failures));
}
