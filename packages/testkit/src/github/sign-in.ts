import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const CLIENT = "farhand";
const SECRET = "github secret";

type Email = { email: string; verified: boolean };
type Users = Record<
  string,
  { id: number; emails: Email[] /** The `error` that GitHub gives for them. */; refusal?: string }
>;

export interface GitHubSignIn {
  url: string;
  /** Points a server's sign-in at this stand-in. */
  env: Record<string, string>;
  close(): void;
}

/**
 * GitHub's web flow, as its documentation gives it: errors come with status 200, and JSON only when asked for.
 * Who signs in is the query's `login`; without one, a page offers each user.
 */
export async function startGitHubSignIn(users: Users): Promise<GitHubSignIn> {
  const codes = new Map<string | null, URLSearchParams>();
  const grants = new Map<string | undefined, URLSearchParams>();
  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url ?? "", url);
    const json = (body: unknown): unknown =>
      response.setHeader("content-type", "application/json").end(JSON.stringify(body));
    if (pathname === "/login/oauth/authorize") {
      if (query.get("client_id") !== CLIENT) return response.writeHead(404).end();
      if (!query.has("login")) {
        const links = Object.keys(users).map((login) => `<p><a href="?${query}&login=${login}">${login}</a>`);
        return response.setHeader("content-type", "text/html").end(links.join(""));
      }
      const code = randomUUID();
      codes.set(code, query);
      const back = new URLSearchParams({ state: query.get("state") ?? "", iss: `${url}/login/oauth` });
      if (users[query.get("login") ?? ""]?.refusal === "access_denied") back.set("error", "access_denied");
      else back.set("code", code);
      const location = `${query.get("redirect_uri")}?${back}`;
      return response.writeHead(302, { location }).end();
    }
    if (pathname === "/login/oauth/access_token") {
      const form = new URLSearchParams(await text(request));
      const asked = codes.get(form.get("code"));
      codes.delete(form.get("code"));
      const challenge = createHash("sha256")
        .update(form.get("code_verifier") ?? "")
        .digest("base64url");
      if (request.headers.accept !== "application/json") return response.end("error=not_json");
      if (form.get("client_id") !== CLIENT || form.get("client_secret") !== SECRET)
        return json({ error: "incorrect_client_credentials" });
      if (asked?.get("code_challenge") !== challenge) return json({ error: "bad_verification_code" });
      if (form.get("redirect_uri") !== asked.get("redirect_uri")) return json({ error: "redirect_uri_mismatch" });
      const error = users[asked.get("login") ?? ""]?.refusal;
      if (error) return json({ error });
      const access_token = `gho_${randomUUID()}`;
      grants.set(`Bearer ${access_token}`, asked);
      return json({ access_token, token_type: "bearer", scope: asked.get("scope") });
    }
    const grant = grants.get(request.headers.authorization);
    const login = grant?.get("login") ?? "";
    const user = users[login];
    if (!request.headers["user-agent"]) return response.writeHead(403).end();
    if (!user) return response.writeHead(401).end();
    if (pathname === "/api/v3/user") return json({ id: user.id, login });
    if (pathname !== "/api/v3/user/emails" || grant?.get("scope") !== "user:email")
      return response.writeHead(404).end();
    return json(user.emails.slice(0, Math.min(Number(query.get("per_page") ?? 30), 100)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    env: {
      FARHAND_GITHUB_SIGN_IN_URL: `${url}/`,
      FARHAND_GITHUB_CLIENT_ID: CLIENT,
      FARHAND_GITHUB_CLIENT_SECRET: SECRET,
    },
    close: () => server.close().closeAllConnections(),
  };
}
