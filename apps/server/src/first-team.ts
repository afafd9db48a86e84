import { isDeepStrictEqual } from "node:util";
import type { Channel } from "@farhand/channels";
import { createTeam } from "@farhand/engine";
import { type Db, hashToken, toJson } from "@farhand/store";
import { sql } from "kysely";
import { findCaller, type MemberRef } from "./auth/credentials.ts";
import { emailIdentity, holderOf, linkIdentity } from "./auth/identities.ts";
import type { Context } from "./context.ts";

const SET_UP_LOCK = 7003;
const TOKEN_NAME = "FARHAND_ADMIN_TOKEN";

export async function firstTeam(db: Db): Promise<string | undefined> {
  return (await db.selectFrom("teams").select("id").orderBy("seq").limit(1).executeTakeFirst())?.id;
}

export async function firstOwner(db: Db): Promise<MemberRef | undefined> {
  return db
    .selectFrom("members")
    .select(["id", "teamId"])
    .where("teamId", "=", (await firstTeam(db)) ?? "")
    .where("role", "=", "owner")
    .where("removedAt", "is", null)
    .orderBy("seq")
    .executeTakeFirst();
}

export const environmentSourceName = ({ title }: Channel): string => `${title} (environment)`;

/** Brings the first Team in line with the environment. Safe to repeat, and for replicas that start together. */
export async function setUpFirstTeam(context: Context): Promise<void> {
  const { FARHAND_ADMIN_EMAIL: email, FARHAND_ADMIN_TOKEN: token, FARHAND_TEAM_NAME: name } = context.config;
  const { teamId } = await context.store.transaction(async (tx) => {
    await sql`select pg_advisory_xact_lock(${sql.lit(SET_UP_LOCK)})`.execute(tx.db);
    const owner = (await firstOwner(tx.db)) ?? (await createTeam(tx, name, email?.split("@")[0] ?? "Owner")).owner;
    if (email && (await isFounder(tx.db, owner)) && !(await holderOf(tx, owner.teamId, emailIdentity(email)))) {
      await linkIdentity(tx, owner, emailIdentity(email));
    }
    if (token) await installAdminToken(tx.db, owner, hashToken(token));
    return owner;
  });
  if (token && token.length < 16)
    context.store.log.warn(`${TOKEN_NAME} is short enough to guess. Try \`openssl rand -hex 24\`.`);
  if (token && !(await findCaller(context.store.db, { kind: "token", hash: hashToken(token) }))) {
    context.store.log.warn(`${TOKEN_NAME} was revoked, or its Member removed. Give it a new value.`);
  }
  for (const channel of context.core.sources.channels) await connectFromEnvironment(context, teamId, channel);
}

/** Once the founder has gone, their address must not become the key to another owner's account. */
async function isFounder(db: Db, { id, teamId }: MemberRef): Promise<boolean> {
  const founder = await db
    .selectFrom("members")
    .select("id")
    .where("teamId", "=", teamId)
    .orderBy("seq")
    .limit(1)
    .executeTakeFirst();
  return founder?.id === id;
}

/** Its row outlives a revocation or its Member's removal, so that a restart does not bring the same token back. */
async function installAdminToken(db: Db, { id: memberId, teamId }: MemberRef, tokenHash: string): Promise<void> {
  await db.deleteFrom("apiTokens").where("fromEnvironment", "=", true).where("tokenHash", "<>", tokenHash).execute();
  await db
    .insertInto("apiTokens")
    .values({ teamId, memberId, name: TOKEN_NAME, tokenHash, fromEnvironment: true })
    .onConflict((conflict) => conflict.column("tokenHash").doNothing())
    .execute();
}

async function connectFromEnvironment(
  { config, store, core }: Context,
  teamId: string,
  channel: Channel,
): Promise<void> {
  const settings = channel.fromEnv?.(config.env);
  if (!settings) return;
  const name = environmentSourceName(channel);
  const row = await core.sources
    .rows()
    .where((eb) => eb.and({ teamId, kind: channel.kind, name }))
    .executeTakeFirst();
  const stored = row?.sealedSettings && (await store.vault.unseal(row.sealedSettings));
  // Saving would restart its listener, on whichever replica that runs.
  if (!isDeepStrictEqual(stored, JSON.parse(toJson(settings))))
    await core.sources.save(teamId, channel.kind, name, settings);
}
