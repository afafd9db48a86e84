import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance, FastifyReply } from "fastify";
import type { Context } from "../context.ts";
import { sendProblem } from "./problems.ts";

/** The export has one page for each kind of id, named `_`. */
const ID_SEGMENT = /(?<=^\/[a-z]+\/)[A-Za-z]\d+(?=$|[/.])/;
const INLINE_SCRIPT = /<script(?![^>]*\ssrc=)[^>]*>(.*?)<\/script>/gs;
const SERVER_PATHS = /^\/(api|auth|hooks|relay|download|\.well-known)(\/|$)/;

/** Serves the console's static export. */
export async function serveConsole(app: FastifyInstance, context: Context): Promise<void> {
  const root = context.assets.console;
  await app.register(fastifyStatic, {
    root,
    serve: false,
    preCompressed: true,
    cacheControl: false,
    // A missing folder is explained to whoever asks for a page.
    logLevel: "error",
  });
  const readPage = (name: string): Promise<string | undefined> =>
    fs.readFile(path.join(root, `${name}.html`), "utf8").catch(() => undefined);

  app.get<{ Params: { "*": string } }>("/*", async (request, reply) => {
    const asked = path.posix.normalize(`/${request.params["*"].replaceAll("\\", "/")}`).replace(/\/$/, "");
    if (SERVER_PATHS.test(asked)) return reply.callNotFound();
    const file = asked.replace(ID_SEGMENT, "_").replace(/\.html$/, "");
    if (path.extname(file)) {
      const lasting = file.startsWith("/_next/static/");
      return reply.header("cache-control", lasting ? "public, max-age=31536000, immutable" : "no-cache").sendFile(file);
    }
    const page = await readPage(file || "index");
    if (page) return sendPage(context, reply, page);
    const missing = await readPage("404");
    if (missing) return sendPage(context, reply.code(404), missing);
    return sendProblem(reply, 404, "This server was built without its console. Run `npm run build`.");
  });
}

/** Only the page's own inline scripts may run, and nothing is loaded from elsewhere. */
function sendPage({ url }: Context, reply: FastifyReply, html: string): FastifyReply {
  const hashes = [...html.matchAll(INLINE_SCRIPT)].map(
    ([, script = ""]) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`,
  );
  const policy = [
    "default-src 'self'",
    ["script-src 'self'", ...new Set(hashes)].join(" "),
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    `connect-src 'self' ${url.replace(/^http/, "ws")}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
  return reply.header("content-security-policy", policy.join("; ")).type("text/html; charset=utf-8").send(html);
}
