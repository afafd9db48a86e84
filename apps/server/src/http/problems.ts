import { STATUS_CODES } from "node:http";
import { Refusal } from "@farhand/protocol";
import type { Problem } from "@farhand/protocol/api/index";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import type { z } from "zod";

class Invalid extends Refusal {
  constructor(readonly errors: NonNullable<Problem["errors"]>) {
    super(errors.map(({ path, message }) => `${path}: ${message}`).join("; "), 400);
  }
}

/** Throws a 400 that names the bad fields. `whole` is what to call the value itself. */
export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, whole: string): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Invalid(
    parsed.error.issues.slice(0, 20).map(({ path, message }) => ({ path: path.join(".") || whole, message })),
  );
}

/** What is hidden from the caller gets the same answer as what does not exist. */
export function notFound(what: string): () => Refusal {
  return () => new Refusal(`There is no such ${what}, or it is not yours to see.`, 404);
}

export function sendProblem(
  reply: FastifyReply,
  status: number,
  detail: string,
  errors?: Problem["errors"],
): FastifyReply {
  if (status === 401) reply.header("www-authenticate", "Bearer");
  // Nobody knows when a full queue will have room.
  if (status === 429 && !reply.hasHeader("retry-after")) reply.header("retry-after", 60);
  const problem: Problem = { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, detail, errors };
  return reply.code(status).type("application/problem+json").send(problem);
}

export function handleError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  if (error instanceof Refusal) {
    return sendProblem(reply, error.status, error.message, error instanceof Invalid ? error.errors : undefined);
  }
  if (error.code === "FST_ERR_CTP_BODY_TOO_LARGE") {
    return sendProblem(reply, 413, `The body is over this route's limit of ${request.routeOptions.bodyLimit} bytes.`);
  }
  // Fastify's own refusals. Errors of other services' clients carry statuses too, which are not the caller's fault.
  if (error.statusCode && error.statusCode < 500 && /^FST_|^ECONNRESET$/.test(error.code)) {
    return sendProblem(reply, error.statusCode, error.message);
  }
  request.log.error({ err: error, route: request.routeOptions.url }, "A request failed");
  return sendProblem(reply, 500, `The server failed. Try again; its log has the cause, under ${request.id}.`);
}
