import { z } from "zod";

const text = z.string().optional().catch(undefined);
const flag = z.boolean().optional().catch(undefined);

export const SlackFile = z.object({ id: z.string(), name: text, mimetype: text, url_private: text });
export type SlackFile = z.infer<typeof SlackFile>;

/** A message, as events and history both give it. An odd detail is dropped, never the message. */
export const Message = z.object({
  ts: z.string(),
  thread_ts: text,
  latest_reply: text,
  subtype: text,
  user: text,
  bot_id: text,
  username: text,
  bot_profile: z.object({ name: text }).optional().catch(undefined),
  text: z.string().catch(""),
  edited: z.object({ ts: z.string() }).optional().catch(undefined),
  files: z.array(SlackFile).catch([]),
  attachments: z
    .array(z.object({ pretext: text, title: text, text, fallback: text, is_share: flag, is_msg_unfurl: flag }))
    .catch([]),
  metadata: z
    .object({ event_payload: z.object({ uid: text }) })
    .optional()
    .catch(undefined),
});
export type Message = z.infer<typeof Message>;

/** Where a Thread is. With no topic, replies go to the channel itself. */
export const Address = z.object({ channel: z.string(), topic: z.string().optional() });
export type Address = z.infer<typeof Address>;
