import fs from "node:fs/promises";
import path from "node:path";
import { Refusal } from "@farhand/protocol";
import { type Db, hashToken, randomToken } from "@farhand/store";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { bearerToken } from "./auth/caller.ts";
import { createLink, linkUrl } from "./auth/links.ts";
import { type Config, readConfig } from "./config.ts";
import type { Context } from "./context.ts";
import { firstOwner } from "./first-team.ts";
import { parse } from "./http/problems.ts";
import { localAddress } from "./listener.ts";
import { openStore } from "./open-store.ts";

/**
 * `farhand-server sign-in-link`, for whoever can read the server's files. Only one process can open the
 * embedded database, so a running server leaves a note there that lets the command ask it instead.
 */

const LINK_PATH = "/operator/sign-in-link";
const Note = z.object({ address: z.url(), key: z.string() });
const noteFile = ({ folder }: Config): string => path.join(folder, "operator.json");

/** `who` is a Member's id or address. Default: the first Team's owner. */
export async function operatorLink(db: Db, serverUrl: string, who?: string): Promise<string> {
  const member = who
    ? await db
        .selectFrom("members")
        .select(["id", "teamId"])
        .where((eb) =>
          eb.or([
            eb("id", "=", who.trim().toUpperCase()),
            eb(
              "id",
              "in",
              db
                .selectFrom("identities")
                .select("memberId")
                .where("realm", "=", "email")
                .where("externalId", "=", who.trim().toLowerCase()),
            ),
          ]),
        )
        .where("removedAt", "is", null)
        .where("vouched", "=", false)
        .orderBy("seq")
        .executeTakeFirst()
    : await firstOwner(db);
  if (!member) {
    throw new Refusal(
      who ? `No Member who may sign in has the id or address ${who}.` : "There is no Team yet. Start the server once.",
      404,
    );
  }
  const { teamId, id: memberId } = member;
  await db.insertInto("audit").values({ teamId, action: "printSignInLink", target: memberId, detail: {} }).execute();
  return linkUrl(serverUrl, (await createLink(db, { teamId, memberId, purpose: "sign_in" })).token);
}

export async function serveOperator(
  app: FastifyInstance,
  { config, store, url }: Context,
  address: string,
): Promise<void> {
  if (config.DATABASE_URL) return;
  const key = randomToken();
  await fs.writeFile(noteFile(config), JSON.stringify({ address, key }), { mode: 0o600 });
  app.addHook("onClose", () => fs.rm(noteFile(config), { force: true }));
  app.post(LINK_PATH, async (request) => {
    if (hashToken(bearerToken(request) ?? "") !== hashToken(key))
      throw new Refusal("Run `farhand-server sign-in-link`.", 401);
    return {
      link: await operatorLink(
        store.db,
        url,
        parse(z.object({ who: z.string().optional() }), request.body, "body").who,
      ),
    };
  });
}

export async function printSignInLink(who: string | undefined): Promise<void> {
  console.log(await requestLink(readConfig(process.env), who));
}

async function requestLink(config: Config, who: string | undefined): Promise<string> {
  const response = config.DATABASE_URL ? undefined : await askRunningServer(config, who).catch(() => undefined);
  if (response && response.status !== 401) {
    const { link, detail } = (await response.json()) as { link?: string; detail?: string };
    if (!link) throw new Error(detail);
    return link;
  }
  const store = await openStore(config);
  const serverUrl = config.FARHAND_URL ?? localAddress(config.HOST, config.PORT);
  return operatorLink(store.db, serverUrl, who).finally(() => store.close());
}

async function askRunningServer(config: Config, who: string | undefined): Promise<Response> {
  const { address, key } = Note.parse(JSON.parse(await fs.readFile(noteFile(config), "utf8")));
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  return fetch(address + LINK_PATH, {
    method: "POST",
    headers,
    body: JSON.stringify({ who }),
    signal: AbortSignal.timeout(30_000),
  });
}
