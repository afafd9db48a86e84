import { parseJson } from "@farhand/protocol";
import { Webhook } from "standardwebhooks";
import { z } from "zod";
import type { HookRequest, HookResponse, Source } from "../channel.ts";
import { OWN_PREFIX } from "./outgoing.ts";
import type { WebhookSettings } from "./settings.ts";

const MAX_BYTES = 256 * 1024;

const Key = z.string().regex(/^\P{Cc}{1,256}$/u);
const optional = z
  .union([z.string(), z.number().transform(String)])
  .pipe(Key)
  .optional()
  .catch(undefined);
const Hints = z.object({ thread: optional, title: optional });
/** Any body will do. These fields, where it has them, say which events are about the same thing. */
const Body = Hints.extend({ type: optional, data: Hints.catch({}) }).catch({ data: {} });

function isSigned(webhook: Webhook, { headers, body }: HookRequest): boolean {
  try {
    webhook.verify(body, headers as Record<string, string>, { jsonParse: false });
    return true;
  } catch {
    return false;
  }
}

export async function receive(
  source: Source<WebhookSettings>,
  request: HookRequest,
): Promise<HookResponse | undefined> {
  const { headers, body, named } = request;
  if (body.length > MAX_BYTES)
    return { status: 413, body: { detail: `An event may have ${MAX_BYTES} bytes at most.` } };
  const { secret, repository } = source.settings;
  const webhook = new Webhook(secret);
  const key = isSigned(webhook, request) ? Key.safeParse(headers["webhook-id"]).data : undefined;
  // The standard's check of an endpoint. It is no event, and its answer signs nothing else, so it needs no proof.
  const challenge = headers["webhook-challenge"];
  if (typeof challenge === "string" && (key || named))
    return { status: 204, headers: { "webhook-challenge-response": webhook.endpointVerificationResponse(challenge) } };
  if (!key) return undefined;

  const { type = "event", data, thread = data.thread, title = data.title } = Body.parse(parseJson(body));
  const [stored] = await source.ingest([
    {
      key,
      thread: {
        key: thread === undefined ? `event:${key}` : `thread:${thread}`,
        label: `webhook ${source.id}`,
        title: title ?? type,
        audience: "team",
        repository: repository || undefined,
      },
      kind: "event",
      // The signature proves the system, not whoever wrote the error message in its alert.
      sender: { realm: "webhook", id: source.id, name: "webhook", bot: true },
      standing: "unproved",
      text: new TextDecoder().decode(body).trim(),
      addressed: false,
      burst: true,
      ignore: key.startsWith(OWN_PREFIX) ? "Farhand's own event, sent back." : undefined,
      data: { untrusted: true },
    },
  ]);
  return { status: 202, body: { trigger: stored?.trigger, thread: stored?.thread } };
}
