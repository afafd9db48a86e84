import { Client, DefaultCache, defaultHttpInstance } from "@larksuiteoapi/node-sdk";
import { RateLimited, Undeliverable } from "../channel.ts";
import type { FeishuSettings } from "./settings.ts";

export const TIMEOUT_MS = 30_000;
defaultHttpInstance.defaults.timeout = TIMEOUT_MS;

const HOSTS = { feishu: "https://open.feishu.cn", lark: "https://open.larksuite.com" };

const nothing = (): void => {};

/** Every failure is also thrown, and the SDK's own lines hold the App Secret. */
export const silent = { error: nothing, warn: nothing, info: nothing, debug: nothing, trace: nothing };

/** Only an operator can name another host, so a Team's admin cannot point the server at one. */
export function clientOptions({ service, appId, appSecret }: FeishuSettings): ConstructorParameters<typeof Client>[0] {
  const domain = process.env.FARHAND_FEISHU_URL?.replace(/\/+$/, "") || HOSTS[service];
  return { appId, appSecret, domain, logger: silent };
}

interface Answer {
  code?: number;
  msg?: string;
}

export type Feishu = <Result extends object>(request: (client: Client) => Promise<Result>) => Promise<Result>;

const THROTTLED = [99991400, 230020];
const TOKEN_EXPIRED = [99991663, 99991664, 99991668];
const LACKS_SCOPE = 99991672;
/** Messages (23…) and the directory (41…): the chat, message or person is gone, or closed to this app. */
const GONE = /^(23\d{4}|41\d{3}|9999235\d)$/;
/** "It is being sent", and an internal error of the reactions service. */
const PASSING = [230049, 231015];
/** The code for a wrong parameter is also given for a fault of Feishu's own. */
const INTERNAL = /internal error/i;
const NO_TOPICS = [230071, 230072];

export function feishuApi(settings: FeishuSettings): Feishu {
  // The SDK's shared cache would hand this app's token to any Source that knows its App ID.
  const open = (): Client => new Client({ ...clientOptions(settings), cache: new DefaultCache() });
  let client = open();

  function refuse({ code = 0, msg = "" }: Answer, headers: Record<string, string> = {}): never {
    if (THROTTLED.includes(code)) throw new RateLimited(1000 * (Number(headers["x-ogw-ratelimit-reset"]) || 1));
    if (TOKEN_EXPIRED.includes(code)) client = open();
    const what = `Feishu refused (${code}: ${msg}).`;
    if (code === LACKS_SCOPE) throw new LacksScope(`${what} Add the permission, and publish a new version of the app.`);
    if (NO_TOPICS.includes(code)) throw new NoTopics(what);
    if (GONE.test(String(code)) && !PASSING.includes(code) && !INTERNAL.test(msg)) throw new Undeliverable(what);
    throw new Error(what);
  }

  return async (request) => {
    // The SDK's errors carry the request, credentials and all, so none is passed on.
    const result = await request(client).catch(({ message, response }) => {
      if (response?.data?.code) refuse(response.data, response.headers);
      if (/tenant_access_token/.test(message)) throw new Error(`Check the App ID and App Secret: ${message}`);
      throw new Error(`Feishu did not answer: ${message}`);
    });
    return (result as Answer).code ? refuse(result) : result;
  };
}

export class LacksScope extends Error {}

/** The group or the message takes a plain reply, but not one that starts a topic. */
export class NoTopics extends Undeliverable {}

export async function* items<Item>(
  request: (token?: string) => Promise<{ data?: { items?: Item[]; has_more?: boolean; page_token?: string } }>,
): AsyncGenerator<Item> {
  let token: string | undefined;
  do {
    const { data } = await request(token);
    yield* data?.items ?? [];
    token = data?.has_more ? data.page_token : undefined;
  } while (token);
}
