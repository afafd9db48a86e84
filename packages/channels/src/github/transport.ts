import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "@farhand/protocol";
import { Octokit } from "@octokit/core";
import { LRUCache } from "lru-cache";
import { RateLimited } from "../channel.ts";
import type { Site } from "./settings.ts";

const TIMEOUT_MS = 30_000;
const WRITE_GAP_MS = 1000;

/** Locked, archived, deleted, out of reach or refused: trying again cannot help. */
export const FINAL = [403, 404, 410, 422, 451];

export function statusOf(error: unknown): number | undefined {
  return error instanceof Error && "status" in error && typeof error.status === "number" ? error.status : undefined;
}

/** Undefined if GitHub answers with one of these statuses. */
export async function unless<T>(statuses: number[], request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (statuses.includes(statusOf(error) ?? 0)) return undefined;
    throw error;
  }
}

/** A refusal is for the Worker to act on. An outage stays an error, so that the tool is run again under the same id. */
export async function explain<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal || (statusOf(error) ?? 500) >= 500) throw error;
    throw new Refusal(`GitHub refused: ${(error as Error).message.replace(/ - https:\S+$/, "").slice(0, 500)}`);
  }
}

/** How long GitHub asks to be left alone, if this is its rate limit and not a refusal. */
async function askedToWait(response: Response): Promise<number | undefined> {
  const { status, headers } = response;
  const spent = headers.get("x-ratelimit-remaining") === "0";
  // GraphQL says it inside a 200.
  const graphql = spent && response.url.endsWith("/graphql") && (await response.clone().text()).includes("RATE_LIMIT");
  // The limit on new content poses as a failed validation.
  if (status === 422 && (await response.clone().text()).includes("submitted too quickly")) return 60_000;
  if (status !== 403 && status !== 429 && !graphql) return undefined;
  if (headers.has("retry-after")) return Number(headers.get("retry-after")) * 1000 || 1000;
  if (spent) return Math.max(Number(headers.get("x-ratelimit-reset")) * 1000 - Date.now(), 1000);
  return status === 429 || /rate limit/i.test(await response.clone().text()) ? 60_000 : undefined;
}

/** Octokit's pagination reads `url`, which only a fetched Response has. */
function answerFrom(url: string, body: string, init: ResponseInit): Response {
  return Object.defineProperty(new Response(body || null, init), "url", { value: url });
}

/** Octokit for one Source: it has a deadline, keeps to the rate limits, asks conditionally, and never retries. */
export function octokitFor(site: Site): typeof Octokit {
  const seen = new LRUCache<string, { body: string; headers: Headers }>({
    maxSize: 16_000_000,
    sizeCalculation: ({ body }) => body.length + 1000,
  });
  const pauses = new LRUCache<string, true>({ max: 1000 });
  let nextWriteAt = 0;

  async function politeFetch(url: string, init: RequestInit & { headers: Record<string, string> }): Promise<Response> {
    const { authorization = "" } = init.headers;
    // The App's own token changes every second, so nothing can be kept under it.
    const holder = authorization.startsWith("bearer ") ? "app" : authorization;
    const quota = `${holder} ${/\/(search\/|graphql$)/.exec(url)?.[1] ?? "core"}`;
    if (pauses.has(quota)) throw new RateLimited(pauses.getRemainingTTL(quota));
    if (site.cloud && init.method !== "GET" && url.includes("/repos/")) {
      nextWriteAt = Math.max(nextWriteAt + WRITE_GAP_MS, Date.now());
      await sleep(Math.max(nextWriteAt - Date.now(), 0));
    }

    const key = init.method === "GET" && holder !== "app" ? `${holder} ${url}` : undefined;
    const earlier = key ? seen.get(key) : undefined;
    const headers = { ...init.headers, ...(earlier && { "if-none-match": earlier.headers.get("etag") ?? "" }) };
    const response = await fetch(url, { ...init, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (earlier && response.status === 304) return answerFrom(url, earlier.body, { headers: earlier.headers });
    const wait = await askedToWait(response);
    if (wait !== undefined) {
      pauses.set(quota, true, { ttl: Math.ceil(wait) });
      throw new RateLimited(wait);
    }
    if (!response.ok || !response.headers.get("content-type")?.includes("json")) return response;
    // Read here, because Octokit takes a body that breaks off for an empty one.
    const body = await response.text();
    if (key && response.headers.has("etag")) seen.set(key, { body, headers: response.headers });
    return answerFrom(url, body, response);
  }

  return Octokit.plugin((octokit) =>
    octokit.hook.error("request", (error) => {
      throw error.cause instanceof RateLimited ? error.cause : error;
    }),
  ).defaults({ baseUrl: site.apiUrl, userAgent: "farhand", request: { fetch: politeFetch } });
}
