import { isObject, parseJson } from "@farhand/protocol";
import { type Failure, ProviderError } from "./faults.ts";
import { ModelError } from "./model.ts";
import type { Target } from "./target.ts";

/** Several times the longest answer that any model gives, with the framing of its stream. */
const MAX_BYTES = 128 * 1024 * 1024;

/**
 * One HTTP request, watched underneath the SDK. The SDKs hide what we need to judge it: keep-alive comments,
 * the closing `[DONE]`, and error bodies in any shape but their maker's.
 */
export class Exchange {
  readonly signal: AbortSignal;
  readonly #abort = new AbortController();
  readonly #idle: NodeJS.Timeout;
  #failure?: Failure;
  #answering = false;
  #bytes = 0;
  #tail = "";

  /** Throws `ModelError`, or the signal's reason. */
  static async run<T>(target: Target, signal: AbortSignal, work: (exchange: Exchange) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const exchange = new Exchange(target);
    const stop = (): void => exchange.#abort.abort(signal.reason);
    signal.addEventListener("abort", stop);
    try {
      const result = await work(exchange);
      // An aborted stream just ends.
      exchange.signal.throwIfAborted();
      return result;
    } catch (error) {
      exchange.signal.throwIfAborted();
      throw exchange.#explain(error);
    } finally {
      clearTimeout(exchange.#idle);
      signal.removeEventListener("abort", stop);
    }
  }

  private constructor(private readonly target: Target) {
    this.signal = this.#abort.signal;
    this.#idle = setTimeout(() => {
      this.#abort.abort(new ModelError("outage", `${target.host} sent nothing for ${target.idleMs / 1000} s.`));
    }, target.idleMs);
  }

  /** Whether the server said that its stream was over, and did not merely stop. */
  get closed(): boolean {
    return this.#tail.includes("[DONE]");
  }

  readonly fetch = async (url: string | URL | Request, init?: RequestInit): Promise<Response> => {
    // Following a redirect would hand the key and the prompt to another address.
    const response = await fetch(url, { ...init, redirect: "manual" });
    this.#answering = true;
    this.#idle.refresh();
    const { status, headers } = response;
    const watched = new Response(response.body?.pipeThrough(this.#watcher()), { status, headers });
    const type = headers.get("content-type") ?? "";
    if (response.ok && !type.includes("html") && !(type.includes("json") && init?.method === "POST")) return watched;

    const text = await watched.text();
    const body = parseJson(text);
    if (response.ok && isObject(body) && body.choices && !body.error) {
      // The server ignored `stream`.
      this.#tail = "[DONE]";
      return new Response(`data: ${JSON.stringify(body)}\n\ndata: [DONE]\n\n`, { status });
    }
    this.#failure = { status, headers, body: body ?? text };
    throw new Error(`HTTP ${status}`);
  };

  #watcher(): TransformStream<Uint8Array, Uint8Array> {
    return new TransformStream({
      transform: (chunk, stream) => {
        this.#idle.refresh();
        this.#tail = (this.#tail + String.fromCharCode(...chunk.subarray(-16))).slice(-16);
        this.#bytes += chunk.length;
        if (this.#bytes <= MAX_BYTES) stream.enqueue(chunk);
        else this.#abort.abort(new ModelError("garbled", `${this.target.host} sent an answer that did not end.`));
      },
    });
  }

  #explain(error: unknown): ModelError {
    if (error instanceof ModelError) return error;
    if (this.#failure) return new ProviderError(this.target, this.#failure);
    // Both SDKs throw an error event of the stream with its body as `error`.
    if (isObject(error) && error.error) return new ProviderError(this.target, { status: 200, body: error.error });
    const { host } = this.target;
    if (error instanceof SyntaxError) return new ModelError("garbled", `${host} sent an answer that is not JSON.`);
    const cause = rootCause(error);
    return this.#answering
      ? new ModelError("garbled", `The answer from ${host} broke off (${cause}).`)
      : new ModelError("outage", `Cannot reach ${host} (${cause}). Check the address and that the server is running.`);
  }
}

function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return rootCause(error.cause);
  return "code" in error && typeof error.code === "string" ? error.code : error.message;
}
