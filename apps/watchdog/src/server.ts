import { Problem } from "@farhand/protocol/api/route";
import {
  WATCHDOG_PREFIX,
  type WatchdogCall,
  type WatchdogInput,
  type WatchdogOutput,
  watchdogCalls,
} from "@farhand/protocol/watchdog";
import { z } from "zod";
import type { Config } from "./config.ts";

const ANSWER_MS = 20_000;
const CONSULT_MS = 120_000;

/** The server is well, but the Team's model cannot be used. */
export class NoModel extends Error {}

export interface Tool<Arguments> {
  name: string;
  description: string;
  parameters: z.ZodType<Arguments>;
}

/** The Watchdog's only way to the server. */
export class Server {
  constructor(
    private readonly config: Config,
    private readonly stopping: AbortSignal,
  ) {}

  async call<Name extends WatchdogCall>(name: Name, input: WatchdogInput<Name>): Promise<WatchdogOutput<Name>> {
    const { ok, status, body } = await this.#request(`${WATCHDOG_PREFIX}/${name}`, input, name === "consult");
    if (ok) return watchdogCalls[name].output.parse(body) as WatchdogOutput<Name>;
    throw new (status === 424 ? NoModel : Error)(Problem.safeParse(body).data?.detail ?? `It answered ${status}.`);
  }

  /** `arguments` is undefined unless the model called the tool properly. */
  async consult<Arguments>(
    team: string,
    system: string,
    evidence: object,
    { parameters, ...tool }: Tool<Arguments>,
  ): Promise<{ text: string; arguments: Arguments | undefined }> {
    const { $schema: _, ...schema } = z.toJSONSchema(parameters, { io: "input" });
    // As JSON, no text in the evidence can pass for a part of the request.
    const request = { team, system, text: JSON.stringify(evidence), tool: { ...tool, parameters: schema } };
    const answer = await this.call("consult", request);
    return { text: answer.text, arguments: parameters.safeParse(answer.arguments).data };
  }

  /** After a failed survey: a server that is alive but not ready has lost its database. */
  async blame(): Promise<"server" | "database"> {
    const works = (path: string): Promise<boolean> =>
      this.#request(path).then(
        ({ ok }) => ok,
        () => false,
      );
    return (await works("/healthz")) && !(await works("/readyz")) && (await works("/healthz")) ? "database" : "server";
  }

  async #request(path: string, input?: object, slow = false): Promise<{ ok: boolean; status: number; body: unknown }> {
    // Not AbortSignal.any, which on Node 20 keeps every signal that it makes.
    const aborter = new AbortController();
    const abort = (): void => aborter.abort(new Error("It did not answer in time."));
    const timer = setTimeout(abort, slow ? CONSULT_MS : ANSWER_MS);
    this.stopping.addEventListener("abort", abort);
    try {
      this.stopping.throwIfAborted();
      const response = await fetch(this.config.server + path, {
        method: input ? "POST" : "GET",
        headers: { authorization: `Bearer ${this.config.token}`, "content-type": "application/json" },
        body: input && JSON.stringify(input),
        signal: aborter.signal,
      });
      return { ok: response.ok, status: response.status, body: await response.json().catch(() => undefined) };
    } finally {
      clearTimeout(timer);
      this.stopping.removeEventListener("abort", abort);
    }
  }
}

/** `fetch` hides what went wrong in `cause`. */
export function causeOf(error: unknown): string {
  const { message, cause } = error as Error & { cause?: Error };
  return cause?.message || message;
}
