import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const SECRET = "github secret";

type Users = Record<string, { id: number; emails: { email: string; verified: boolean }[] }>;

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
  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url ?? "", url);
    const json = (body: unknown): unknown =>
      response.setHeader("content-type", "application/json").end(JSON.stringify(body));
    if (pathname === "/login/oauth/authorize") {
      if (!query.has("login")) {
        const links = Object.keys(users).map((login) => `<p><a href="?${query}&login=${login}">${login}</a>`);
        return response.setHeader("content-type", "text/html").end(links.join(""));
      }
      const code = randomUUID();
      codes.set(code, query);
      const location = `${query.get("redirect_uri")}?${new URLSearchParams({ code, state: query.get("state") ?? "" })}`;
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
      if (form.get("client_secret") !== SECRET) return json({ error: "incorrect_client_credentials" });
      if (asked?.get("code_challenge") !== challenge) return json({ error: "bad_verification_code" });
      return json({ access_token: asked.get("login"), token_type: "bearer", scope: "user:email" });
    }
    const login = request.headers.authorization?.replace("Bearer ", "") ?? "";
    const user = users[login];
    if (!request.headers["user-agent"]) return response.writeHead(403).end();
    if (!user) return response.writeHead(401).end();
    return json({ "/api/v3/user": { id: user.id, login }, "/api/v3/user/emails": user.emails }[pathname]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    env: {
      FARHAND_GITHUB_SIGN_IN_URL: `${url}/`,
      FARHAND_GITHUB_CLIENT_ID: "farhand",
      FARHAND_GITHUB_CLIENT_SECRET: SECRET,
    },
    close: () => server.close().closeAllConnections(),
  };
}
