import { createEnrolmentToken } from "@farhand/relay";
import { readModel } from "./api/model.ts";
import { LINK_LIFE } from "./auth/links.ts";
import { readConfig } from "./config.ts";
import { firstOwner } from "./first-team.ts";
import { operatorLink } from "./operator.ts";
import { type RunningServer, startServer } from "./server.ts";

/** Under the 30 s that Kubernetes allows. Everything is already in the database, so leaving early loses nothing. */
const STOP_MS = 20_000;

export async function serve(): Promise<void> {
  const starting = startServer(readConfig(process.env));
  let stopping = false;
  async function stop(): Promise<void> {
    // A terminal and a launcher may both pass on one Ctrl-C.
    if (stopping) return;
    stopping = true;
    setTimeout(() => process.exit(1), STOP_MS);
    const server = await starting;
    if (server.config.DATABASE_URL) await server.handOver();
    await server.close();
    process.exit(0);
  }
  // `disconnect`: the launcher that started this process is gone.
  for (const event of ["SIGTERM", "SIGINT", "disconnect"]) process.on(event, stop);

  const server = await starting;
  process.on("unhandledRejection", (err) =>
    server.store.log.error({ err }, "A task failed with nobody waiting for it"),
  );
  if (!stopping) await greet(server);
}

async function greet(server: RunningServer): Promise<void> {
  const {
    store: { db },
    url,
    address,
  } = server;
  const owner = await firstOwner(db);
  if (!owner) throw new Error("The first Team has no owner.");
  if (process.send) {
    const [signInLink, enrolmentToken] = [await operatorLink(db, url), await createEnrolmentToken(db, owner)];
    process.send({ url, address, signInLink, enrolmentToken });
  } else {
    console.log(`Farhand is listening on ${url}`);
    // Logs get shipped and kept, so a link is printed only while nobody has got in yet.
    const entered = await db
      .selectFrom("audit")
      .select("seq")
      .where("teamId", "=", owner.teamId)
      .where("action", "=", "signIn")
      .limit(1)
      .execute();
    if (entered.length === 0)
      console.log(`Sign in (works once, for ${LINK_LIFE.sign_in}): ${await operatorLink(db, url)}`);
  }
  if (!(await readModel(server, owner.teamId)).settings) {
    console.log(
      "No model is set. Choose one in the console, or set ANTHROPIC_API_KEY, or OPENAI_API_KEY or OPENAI_BASE_URL with FARHAND_MODEL.",
    );
  }
}
