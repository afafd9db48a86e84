import { hashToken } from "@farhand/store";
import { z } from "zod";
import type { Source } from "../channel.ts";
import type { EmailSettings } from "./settings.ts";

const MARGIN_MS = 120_000;
const Granted = z.object({
  access_token: z.string(),
  expires_in: z.coerce.number().default(0),
  refresh_token: z.string().optional(),
});

type Account = Pick<Source<EmailSettings>, "id" | "teamId" | "engine" | "settings">;

/** Gives an access token for XOAUTH2, or undefined if the Source uses a password. */
export type AccessToken = () => Promise<string | undefined>;

export function accessTokens(account: Account): AccessToken {
  const { settings } = account;
  let held = { token: "", until: 0 };

  return async () => {
    if (!settings.oauthTokenUrl) return undefined;
    if (Date.now() < held.until) return held.token;
    const form = {
      grant_type: settings.oauthRefreshToken ? "refresh_token" : "client_credentials",
      refresh_token: await refreshToken(account),
      client_id: settings.oauthClientId,
      client_secret: settings.oauthClientSecret,
      scope: settings.oauthScope,
    };
    const response = await fetch(settings.oauthTokenUrl, {
      method: "POST",
      body: new URLSearchParams(Object.entries(form).filter((pair): pair is [string, string] => Boolean(pair[1]))),
      redirect: "error",
      signal: AbortSignal.timeout(15_000),
    });
    const answer: unknown = await response.json().catch(() => undefined);
    const granted = Granted.safeParse(answer).data;
    if (!granted) {
      const reason = z.object({ error: z.string().max(60) }).safeParse(answer).data?.error ?? response.status;
      throw new Error(`The OAuth server gave no token (${reason}). Check the client's id, secret and refresh token.`);
    }
    if (granted.refresh_token) await keepRefreshToken(account, granted.refresh_token);
    held = { token: granted.access_token, until: Date.now() + granted.expires_in * 1000 - MARGIN_MS };
    return held.token;
  };
}

async function refreshToken({ id, engine: { store }, settings }: Account): Promise<string | undefined> {
  const given = settings.oauthRefreshToken;
  if (!given) return undefined;
  const grants = store.db.selectFrom("mailGrants").select("sealedToken").where("sourceId", "=", id);
  const newer = await grants.where("origin", "=", hashToken(given)).executeTakeFirst();
  return newer ? String(await store.vault.unseal(newer.sealedToken)) : given;
}

/** Microsoft's last 90 days however often they are used. It is kept apart from the settings, which a restart may set anew. */
async function keepRefreshToken({ id, teamId, engine: { store }, settings }: Account, token: string): Promise<void> {
  if (!settings.oauthRefreshToken) return;
  const grant = { origin: hashToken(settings.oauthRefreshToken), sealedToken: await store.vault.seal(token) };
  await store.db
    .insertInto("mailGrants")
    .values({ sourceId: id, teamId, ...grant })
    .onConflict((conflict) => conflict.column("sourceId").doUpdateSet(grant))
    .execute();
}
