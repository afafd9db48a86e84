import { isObject, wellFormed } from "@farhand/protocol";
import { ModelError, type ModelFault } from "./model.ts";
import type { Target } from "./target.ts";

export interface Failure {
  /** 200 for an error inside an answer. */
  status: number;
  headers?: Headers;
  body: unknown;
}

// Few providers give these cases a code, so their words are all there is to go by.
const OVERFLOW =
  /context_length_exceeded|exceed_context_size_error|maximum (context|prompt) length|prompt is too long|input token count|exceeds? (the )?(available |model's )?context|context (length|window|size) (is )?(of only|exceeded)|request_too_large/i;
const BILLING =
  /insufficient_quota|credit_balance_exhausted|spend_limit_exceeded|billing_error|credit balance is too low|specified (workspace )?API usage limits/i;
const BAD_KEY = /API_KEY_INVALID|API key not valid|(invalid|incorrect)[ _]api[ _]key|pass a valid API key/i;
const NO_MODEL = /model_not_found|model not exist|not a valid model|invalid model/i;
const NO_TOOLS = /enable-auto-tool-choice|--jinja|does not support tools|support tool use/i;
const NEEDS_RESPONSES = /(use|only supported in) \/?v1\/responses|"param":"reasoning_effort"/i;
const BUSY = /overloaded|rate_limit/i;
const STATED_WINDOW = /(?:maximum context length is |"n_ctx":|tokens > |tokens allowed \(?)(\d+)/;

/** A provider's error, sorted by what would mend it. */
export class ProviderError extends ModelError {
  /** The whole body, for matching. Never shown: it may quote the key. */
  readonly #body: string;
  readonly status: number;

  constructor(target: Target, { status, headers, body }: Failure) {
    const text = typeof body === "string" ? body : JSON.stringify(body);
    const error = innerError(body);
    const wait = retryAfterMs(headers);
    const [fault, cause, remedy = ""] = classify(status, text, wait);
    const words = typeof error === "string" ? error : JSON.stringify(error);
    super(fault, `${target.host} ${cause} (HTTP ${status}: ${presentable(words, target)}). ${remedy}`.trim(), wait);
    this.#body = text;
    this.status = status;
  }

  match(pattern: RegExp): RegExpExecArray | null {
    return pattern.exec(this.#body);
  }

  /** The window that an overflow error states. */
  get window(): number | undefined {
    return (this.fault === "overflow" && Number(this.match(STATED_WINDOW)?.[1])) || undefined;
  }
}

function classify(status: number, body: string, wait?: number): [fault: ModelFault, cause: string, remedy?: string] {
  if (BILLING.test(body) || (status === 402 && wait === undefined)) {
    return ["setup", "says that the balance or spending limit is used up", "Add credit or raise the limit."];
  }
  if (status === 429 || status === 402) return ["outage", "is limiting the rate of requests"];
  if (status === 413 || OVERFLOW.test(body)) return ["overflow", "says that the request is too large"];
  if (status === 403 && /flagged|moderation/i.test(body)) return ["rejected", "refused the content"];
  if (status === 401 || status === 403 || BAD_KEY.test(body)) {
    return ["setup", "refused the API key", "Set a valid key that may use this model."];
  }
  if (NO_TOOLS.test(body)) return ["setup", "cannot call tools", "Turn tool calling on, or choose another model."];
  if (NEEDS_RESPONSES.test(body)) {
    return ["setup", "needs the Responses API for this model", "Set FARHAND_MODEL_FORMAT=responses."];
  }
  const isPage = status === 200 && /^\s*</.test(body);
  if (isPage || status === 404 || status === 405 || (status >= 300 && status < 400) || NO_MODEL.test(body)) {
    return ["setup", "has no such model or route", "Check the model's name, and the address: most end in /v1."];
  }
  if (status === 200) return [BUSY.test(body) ? "outage" : "garbled", "failed while answering"];
  if (status >= 500 || status === 408 || status === 409) return ["outage", "is unavailable"];
  return ["rejected", "refused the request"];
}

/** The message, from under Gemini's array and however many `error` wrappers. */
function innerError(body: unknown): unknown {
  if (Array.isArray(body) && body.length > 0) return innerError(body[0]);
  if (!isObject(body)) return body;
  return body.error ? innerError(body.error) : (body.message ?? body.detail ?? body);
}

function presentable(words: string, { apiKey = "" }: Target): string {
  // A local server's "key" may be a letter or a word that any message holds.
  const masked = apiKey.length >= 8 ? words.replaceAll(apiKey, "[key]") : words;
  const line = masked.slice(0, 400).replace(/\bsk-[\w*-]+/g, "[key]");
  return wellFormed(line.replace(/\s+/g, " ").trim()) || "no reason given";
}

function retryAfterMs(headers?: Headers): number | undefined {
  const after = headers?.get("retry-after") ?? "";
  const readings = [
    Number(headers?.get("retry-after-ms") || Number.NaN),
    Number(after || Number.NaN) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
