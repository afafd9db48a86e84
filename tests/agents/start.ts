import { say, startFarhand } from "@farhand/testkit";
import { onTestFinished } from "vitest";
import { route, word } from "./script.ts";

/** A Farhand for one test, with a script per agent. */
export async function start(scripts, options = {}) {
  const agents = { router: route, wording: word, other: () => say("So far, so good."), ...scripts };
  const farhand = await startFarhand({ ...options, script: (request) => agents[request.agent](request) });
  onTestFinished(() => farhand.close());
  const { db } = farhand.store;
  return {
    ...farhand,
    db,
    requests: (agent) => farhand.model.requests.filter((request) => request.agent === agent),
    trigger: (id) => db.selectFrom("triggers").selectAll().where("id", "=", id).executeTakeFirstOrThrow(),
    tickets: () => db.selectFrom("tickets").selectAll().orderBy("seq").execute(),
  };
}
