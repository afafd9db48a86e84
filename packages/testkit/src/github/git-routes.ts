import { spawn } from "node:child_process";
import { buffer } from "node:stream/consumers";
import type { Api } from "./api.ts";
import { GIT_ENV } from "./git.ts";
import { afterPush } from "./pulls.ts";

/** Git's smart protocol, answered by git itself. Every push, and any use of a private repository, needs a token. */
export function gitRoutes(api: Api): void {
  const { world } = api;
  for (const route of ["GET /info/refs", "POST /git-upload-pack", "POST /git-receive-pack"]) {
    const [method, path] = route.split(" ") as ["GET" | "POST", string];
    api.open(`${method} //:owner/:repo${path}`, async ({ params, query, body, reply }, { headers }) => {
      const basic = Buffer.from(headers.authorization?.replace(/^basic /i, "") ?? "", "base64").toString();
      const token = world.token(basic.slice(basic.indexOf(":") + 1));
      const repo = world.repo(`${params.owner}/${params.repo?.replace(/\.git$/, "")}`);
      const pushing = (query.service ?? path).endsWith("receive-pack");
      const access = repo ? world.access(token, repo, "contents") : "hidden";
      if (!token && (basic || pushing || access === "hidden"))
        return reply.code(401).header("www-authenticate", 'Basic realm="GitHub"').send("Invalid username or token.");
      if (!repo || access === "hidden") return reply.code(404).send("Repository not found.");
      if (access === "denied" || (pushing && access !== "write"))
        return reply.code(403).send("Write access to repository not granted.");

      const env = {
        ...GIT_ENV,
        GIT_PROJECT_ROOT: repo.bare.folder,
        GIT_HTTP_EXPORT_ALL: "1",
        GIT_PROTOCOL: headers["git-protocol"]?.toString(),
        PATH_INFO: path,
        REQUEST_METHOD: method,
        QUERY_STRING: query.service && `service=${query.service}`,
        CONTENT_TYPE: headers["content-type"],
        HTTP_CONTENT_ENCODING: headers["content-encoding"],
        REMOTE_USER: token?.user.login,
        MAY_CHANGE_WORKFLOWS: token?.permissions.workflows ? "yes" : "no",
      };
      const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
      // It may exit without reading, when it refuses the request.
      backend.stdin.on("error", () => {}).end(body);
      const output = await buffer(backend.stdout);
      if (token && method === "POST" && pushing) afterPush(world, repo, token.user);

      const split = output.indexOf("\r\n\r\n");
      const lines = output.subarray(0, split).toString().split("\r\n");
      const { Status = "200", ...fields } = Object.fromEntries(lines.map((line) => line.split(": ")));
      return reply
        .code(Number.parseInt(Status, 10))
        .headers(fields)
        .send(output.subarray(split + 4));
    });
  }
}
