import { z } from "zod";
import type { EmailSettings } from "./settings.ts";

const MARGIN_MS = 120_000;
const Granted = z.object({ access_token: z.string(), expires_in: z.coerce.number().default(0) });

/** Gives an access token for XOAUTH2, or undefined if the Source uses a password. */
export type AccessToken = () => Promise<string | undefined>;

export function accessTokens(settings: EmailSettings): AccessToken {
  let held = { token: "", until: 0 };

  return async () => {
    if (!settings.oauthTokenUrl) return undefined;
    if (Date.now() < held.until) return held.token;
    const form = {
      grant_type: settings.oauthRefreshToken ? "refresh_token" : "client_credentials",
      refresh_token: settings.oauthRefreshToken,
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
    held = { token: granted.access_token, until: Date.now() + granted.expires_in * 1000 - MARGIN_MS };
    return held.token;
  };
}
