import { Refusal } from "@farhand/protocol";
import type { Identity } from "@farhand/protocol/api/index";
import * as oauth from "openid-client";
import { z } from "zod";
import type { Config } from "../config.ts";

/** What a provider has proved: the account, and the addresses that it has verified. */
export interface Proof {
  account: Identity;
  emails: string[];
}

export interface Provider {
  id: "github" | "oidc";
  title: string;
  scope: string;
  /** It issues ID tokens, which must echo a nonce. */
  openId: boolean;
  client(): Promise<oauth.Configuration>;
  prove(
    client: oauth.Configuration,
    tokens: oauth.TokenEndpointResponse & oauth.TokenEndpointResponseHelpers,
  ): Promise<Proof>;
}

export function providersOf(config: Config): Provider[] {
  return [github(config), openId(config)].filter((provider) => provider !== undefined);
}

const Code = z.object({ error: z.string().regex(/^\w{1,60}$/) });
/** GitHub refuses a code with status 200, which the library takes for a malformed answer. */
const Refused = Code.or(
  z.object({ cause: z.object({ cause: z.object({ body: Code }) }) }).transform(({ cause }) => cause.cause.body),
);

const SECRET_WRONG = "The server's client id or secret is wrong. Its operator must correct them.";
const REMEDIES = new Map([
  ["access_denied", "It was cancelled, or this account may not use the app."],
  ["unverified_user_email", "Verify your primary email address there, and try again."],
  ["redirect_uri_mismatch", "The app's callback URL is not this server's. Its operator must correct it."],
  ["incorrect_client_credentials", SECRET_WRONG],
  ["invalid_client", SECRET_WRONG],
]);

/** What to tell the person, if the provider has said why it refused. */
export function refusalBy({ title }: Provider, failure: unknown): string | undefined {
  const code = Refused.safeParse(failure).data?.error;
  return code && `${title} refused the sign-in (${code}). ${REMEDIES.get(code) ?? "Try again."}`;
}

const GitHubUser = z.object({ id: z.int(), login: z.string() });
const GitHubEmails = z.array(z.object({ email: z.string(), verified: z.boolean() }));

function github(config: Config): Provider | undefined {
  const { FARHAND_GITHUB_CLIENT_ID: clientId, FARHAND_GITHUB_CLIENT_SECRET: secret } = config;
  if (!clientId) return undefined;
  const { origin, hostname, protocol } = new URL(config.FARHAND_GITHUB_SIGN_IN_URL);
  const api =
    hostname === "github.com" || hostname.endsWith(".ghe.com") ? `https://api.${hostname}` : `${origin}/api/v3`;
  const issuer = `${origin}/login/oauth`;
  const server = { issuer, authorization_endpoint: `${issuer}/authorize`, token_endpoint: `${issuer}/access_token` };
  const client = new oauth.Configuration(server, clientId, secret);
  if (protocol === "http:") oauth.allowInsecureRequests(client);
  return {
    id: "github",
    title: "GitHub",
    scope: "user:email",
    openId: false,
    client: async () => client,
    async prove(_, { access_token }) {
      const get = (path: string): Promise<Response> =>
        oauth.fetchProtectedResource(client, access_token, new URL(api + path), "GET");
      const [user, emails] = await Promise.all([get("/user"), get("/user/emails?per_page=100")]);
      // A GitHub App may lack the permission to read addresses.
      const failed = [user, ...([403, 404].includes(emails.status) ? [] : [emails])].find(({ ok }) => !ok);
      if (failed) throw new Refusal(`GitHub answered ${failed.status} when asked who you are. Try again.`);
      const { id, login } = GitHubUser.parse(await user.json());
      const listed = emails.ok ? GitHubEmails.parse(await emails.json()) : [];
      return {
        account: { realm: hostname, id: String(id), handle: login },
        emails: listed.flatMap(({ email, verified }) => (verified ? [email.toLowerCase()] : [])),
      };
    },
  };
}

function openId(config: Config): Provider | undefined {
  const { FARHAND_OIDC_ISSUER: issuer, FARHAND_OIDC_CLIENT_ID: clientId, FARHAND_OIDC_CLIENT_SECRET: secret } = config;
  if (!issuer || !clientId) return undefined;
  const execute = [
    oauth.enableNonRepudiationChecks,
    ...(issuer.startsWith("http:") ? [oauth.allowInsecureRequests] : []),
  ];
  return {
    id: "oidc",
    title: config.FARHAND_OIDC_TITLE,
    scope: "openid email profile",
    openId: true,
    // Asked each time, so that the server starts while the provider is down.
    client: () => oauth.discovery(new URL(issuer), clientId, undefined, oauth.ClientSecretBasic(secret), { execute }),
    async prove(client, tokens) {
      const token = tokens.claims();
      if (!token) throw new Refusal("The provider sent no ID token. Check that it allows the scope `openid`.");
      const ask = token.email_verified === undefined && client.serverMetadata().userinfo_endpoint;
      const claims = ask ? await oauth.fetchUserInfo(client, tokens.access_token, token.sub) : token;
      const email = typeof claims.email === "string" ? claims.email.toLowerCase() : undefined;
      return {
        account: {
          realm: `oidc:${token.iss}`,
          id: token.sub,
          handle: email ?? String(claims.preferred_username ?? token.sub),
        },
        emails: email && claims.email_verified === true ? [email] : [],
      };
    },
  };
}
