import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { parseJson } from "@farhand/protocol";
import { z } from "zod";
import { agentFor, unreachable } from "../system/network.ts";

export const TIMEOUT_MS = 30_000;
const Problem = z.object({ title: z.string().optional(), detail: z.string().optional() });

export class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Server {
  url: string;
  apiToken?: string;
}

/** One JSON request. Not `fetch`, which on Node 20 knows nothing of proxies. */
export async function request<T>(
  server: Server,
  route: `${"GET" | "POST" | "DELETE"} ${string}`,
  answer: z.ZodType<T>,
  body?: object,
): Promise<T> {
  const [method, path] = route.split(" ");
  const url = new URL(server.url + path);
  const headers = {
    ...(body && { "content-type": "application/json" }),
    ...(server.apiToken && { authorization: `Bearer ${server.apiToken}` }),
  };
  const options = { method, headers, agent: await agentFor(url), signal: AbortSignal.timeout(TIMEOUT_MS) };
  const sent = (url.protocol === "https:" ? https : http).request(url, options).end(body && JSON.stringify(body));
  const [response] = (await once(sent, "response").catch((error) => {
    throw new Error(unreachable(server.url, error));
  })) as [IncomingMessage];
  const status = response.statusCode ?? 0;
  const json = parseJson(await text(response));
  if (status >= 300) {
    const { title, detail } = Problem.safeParse(json).data ?? {};
    const moved = response.headers.location && ` It points to ${response.headers.location}.`;
    throw new Refused(status, detail ?? title ?? `${url} answered ${status}.${moved ?? " Is this a Farhand server?"}`);
  }
  const parsed = answer.safeParse(json);
  if (!parsed.success)
    throw new Error(`${url} gave an answer that this farhand does not understand. Is it a Farhand server?`);
  return parsed.data;
}
