import fs from "node:fs";
import {
  ENROL_PATH,
  type Enrolment,
  EnrolRequest,
  PAIR_PATH,
  type Pairing,
  PairRequest,
  RELAY_PATH,
  Refusal,
} from "@farhand/protocol";
import { enrol, startPairing, versionProblem } from "@farhand/relay";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { createApiToken } from "../auth/credentials.ts";
import { announce, type Context } from "../context.ts";
import { VERSION } from "../version.ts";
import { THROTTLED } from "./limits.ts";
import { parse } from "./problems.ts";

/** The version is in the name because npm keeps what it has fetched by address. */
export const DAEMON_PATH = `/download/farhand-${VERSION}.tgz`;

/** What a daemon talks to. Each route carries its own proof: a one-time token, or the machine's key. */
export function serveMachines(app: FastifyInstance, context: Context): void {
  const { store, core } = context;

  app.get(RELAY_PATH, { websocket: true }, (socket, { raw }) => core.relay.accept(socket, raw));

  app.post(PAIR_PATH, { config: THROTTLED }, async (request): Promise<Pairing> => {
    const { token, code } = await startPairing(store.db, parse(PairRequest, request.body, "body").name);
    return { token, code, url: `${context.url}/connect?code=${code}` };
  });

  app.post(ENROL_PATH, async (request): Promise<Enrolment> => {
    // Another version's request may have another shape.
    const mismatch = versionProblem(parse(z.object({ version: z.int() }), request.body, "body").version);
    if (mismatch) throw new Refusal(mismatch, 426);
    return store.transaction(async (tx) => {
      const { endpoint, owner } = await enrol(tx, parse(EnrolRequest, request.body, "body"));
      const { id, name, teamId } = endpoint;
      const { token } = await createApiToken(tx.db, owner, { name, endpointId: id });
      await tx.db
        .insertInto("audit")
        .values({
          teamId,
          actorId: owner.id,
          action: "enrolEndpoint",
          target: id,
          detail: { name },
          address: request.ip,
        })
        .execute();
      const team = await tx.db.selectFrom("teams").select("name").where("id", "=", teamId).executeTakeFirstOrThrow();
      announce(tx, teamId, "endpoint", id);
      return {
        endpoint: id,
        team: team.name,
        owner: { id: owner.id, name: owner.name },
        serverKey: core.relay.publicKey,
        apiToken: token,
      };
    });
  });

  for (const url of [DAEMON_PATH, "/download/farhand.tgz"]) {
    app.get(url, (_, reply) => {
      if (!fs.existsSync(context.assets.daemon))
        throw new Refusal("This server was built without the daemon. Run `npm run build`.", 404);
      return reply.type("application/gzip").send(fs.createReadStream(context.assets.daemon));
    });
  }
}
