import { type Desk, setAside, waitingFor } from "@farhand/engine";
import type { Agent } from "@farhand/loop";
import type { Audience } from "@farhand/protocol";
import type { Services } from "./services.ts";

const MAX_FAILURES = 4;

/** The Router or the Assessor. If Farhand itself keeps failing there, the oldest item goes, so that it holds up no other. */
export function deskAgent({ engine, store }: Services, desk: Desk, run: Agent["run"]): Agent {
  return {
    run,
    rest(session, { why }, release) {
      if (why !== "broken" || session.failures < MAX_FAILURES) return release(store.autocommit);
      session.failures = 0;
      return engine.command(session.teamId, async (c) => {
        const [oldest] = await waitingFor(c, desk, session.subject as Audience, 1);
        if (oldest) await setAside(c, oldest, "Farhand itself failed on it; the server's log says how.");
        await release(c);
      });
    },
  };
}
