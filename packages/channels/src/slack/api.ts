import { type Logger, LogLevel, WebAPIPlatformError, WebAPIRateLimitedError, WebClient } from "@slack/web-api";
import { RateLimited, Undeliverable } from "../channel.ts";

/** Only an operator can change where Slack is, so a Team's admin cannot point the server at another host. */
export const apiUrl = (): string => process.env.FARHAND_SLACK_API_URL || "https://slack.com/api/";

export const TIMEOUT_MS = 30_000;

const nothing = (): void => {};

/** Every failure is also thrown, and the SDK's own lines can hold tokens. */
export const silent: Logger = {
  debug: nothing,
  info: nothing,
  warn: nothing,
  error: nothing,
  setLevel: nothing,
  setName: nothing,
  getLevel: () => LogLevel.ERROR,
};

/** One attempt: the SDK's retries would post twice after a lost answer. */
export function clientOptions(): ConstructorParameters<typeof WebClient>[1] {
  return { slackApiUrl: apiUrl(), retryConfig: { retries: 0 }, rejectRateLimitedCalls: true, timeout: TIMEOUT_MS };
}

export type Slack = <Result>(request: (web: WebClient) => Promise<Result>) => Promise<Result>;

export function slackApi(token: string): Slack {
  const web = new WebClient(token, { ...clientOptions(), logger: silent });
  return (request) => request(web).catch(explain);
}

const GONE =
  /^(channel_not_found|not_in_channel|is_archived|(message|thread|user|file)_not_found|user_not_visible|cannot_reply_to_message|cant_delete_message|restricted_action.*|thread_locked|too_many_(emoji|reactions)|msg_too_long|no_text)$/;
const REFUSED = /^(invalid_auth|not_authed|token_(revoked|expired)|account_inactive|not_allowed_token_type)$/;

export function errorCode(error: unknown): string | undefined {
  const cause = error instanceof Error && error.cause instanceof WebAPIPlatformError ? error.cause : error;
  return cause instanceof WebAPIPlatformError ? cause.data.error : undefined;
}

export function explain(cause: unknown): never {
  if (cause instanceof WebAPIRateLimitedError) throw new RateLimited(cause.retryAfter * 1000);
  const code = errorCode(cause);
  if (!code) throw new Error(`Slack did not answer: ${cause instanceof Error ? cause.message : "the socket closed"}`);
  if (GONE.test(code)) {
    throw new Undeliverable(`Slack refused (${code}). Check that the channel is open, with Farhand in it.`, { cause });
  }
  if (REFUSED.test(code)) throw new Error(`Slack refused the token (${code}). Copy it again from the app's page.`);
  const remedy = code === "missing_scope" ? " Apply the manifest again, and reinstall the app." : "";
  throw new Error(`Slack answered ${code}.${remedy}`, { cause });
}

export async function* pages<Page extends { response_metadata?: { next_cursor?: string } }>(
  request: (cursor: string | undefined) => Promise<Page>,
): AsyncGenerator<Page> {
  let cursor: string | undefined;
  do {
    const page = await request(cursor);
    yield page;
    cursor = page.response_metadata?.next_cursor;
  } while (cursor);
}

export const toTs = (epochMs: number): string => (epochMs / 1000).toFixed(6);
