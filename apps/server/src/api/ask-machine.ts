import { randomUUID } from "node:crypto";
import { type Action, type CallResult, Refusal } from "@farhand/protocol";
import { type NewCall, queueCall } from "@farhand/relay";
import type { Store } from "@farhand/store";

const PATIENCE_MS = 20_000;
/** In case the signal is lost. */
const LOOK_AGAIN_MS = 1000;

export type Workplace = Omit<NewCall, "id" | "action">;

/** A Call that a person waits for. Its row is kept only if it started a job: the server has no use for code or keystrokes. */
export async function askMachine(store: Store, place: Workplace, action: Action): Promise<CallResult & { id: string }> {
  const id = randomUUID();
  let wake = (): void => {};
  const unsubscribe = store.signals.on("call", (call) => call.id === id && wake());
  try {
    await queueCall(store.autocommit, { ...place, id, action });
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
        setTimeout(resolve, LOOK_AGAIN_MS).unref();
      });
      const call = await store.db
        .selectFrom("calls")
        .select(["result", "interim"])
        .where("id", "=", id)
        .executeTakeFirst();
      const result = call?.result ?? call?.interim;
      if (result) return { ...result, id };
      await woken;
    }
    throw new Refusal(`The machine did not answer in ${PATIENCE_MS / 1000} s. It may be asleep or paused.`, 504);
  } finally {
    unsubscribe();
    await store.db.deleteFrom("calls").where("id", "=", id).where("state", "<>", "job").execute();
  }
}
