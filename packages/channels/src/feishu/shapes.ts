import { z } from "zod";

/** Feishu leaves a missing value out, or sends it empty. */
const text = z
  .string()
  .nullish()
  .transform((value) => value || undefined);

export interface Message {
  id: string;
  chat: string;
  /** The first message of its topic or chain of replies. */
  root: string | undefined;
  thread: string | undefined;
  type: string;
  content: string;
  mentions: { key: string; id: string; name: string; tenant: string | undefined }[];
  sender: { id: string; person: boolean; tenant: string | undefined };
  sentAt: number;
  editedAt?: number | undefined;
  /** Only an event says so. */
  direct?: boolean;
}

const common = {
  message_id: z.string(),
  chat_id: z.string(),
  root_id: text,
  thread_id: text,
  create_time: z.coerce.number(),
};
const mention = { key: z.string(), name: z.string().catch(""), tenant_key: text };
const openId = z.object({ open_id: z.string() }).transform(({ open_id }) => open_id);

function shared(
  raw: z.infer<z.ZodObject<typeof common>> & { mentions: (z.infer<z.ZodObject<typeof mention>> & { id: string })[] },
): Pick<Message, "id" | "chat" | "root" | "thread" | "sentAt" | "mentions"> {
  return {
    id: raw.message_id,
    chat: raw.chat_id,
    root: raw.root_id,
    thread: raw.thread_id,
    sentAt: raw.create_time,
    mentions: raw.mentions.map(({ key, id, name, tenant_key }) => ({ key, id, name, tenant: tenant_key })),
  };
}

/** The body of `im.message.receive_v1`. */
export const Received = z
  .object({
    sender: z.object({ sender_id: openId.catch("unknown"), sender_type: z.string(), tenant_key: text }),
    message: z.object({
      ...common,
      chat_type: z.string(),
      message_type: z.string(),
      content: z.string(),
      mentions: z.array(z.object({ ...mention, id: openId.catch("") })).catch([]),
    }),
  })
  .transform(
    ({ sender, message }): Message => ({
      ...shared(message),
      type: message.message_type,
      content: message.content,
      sender: { id: sender.sender_id, person: sender.sender_type === "user", tenant: sender.tenant_key },
      direct: message.chat_type === "p2p",
    }),
  );

/** The same message as history spells it. One that was recalled does not parse. */
export const Listed = z
  .object({
    ...common,
    deleted: z.literal(false).optional(),
    updated: z.boolean().optional(),
    update_time: z.coerce.number().optional(),
    msg_type: z.string(),
    body: z.object({ content: z.string() }),
    mentions: z.array(z.object({ ...mention, id: z.string() })).catch([]),
    sender: z.object({ id: z.string(), sender_type: z.string(), tenant_key: text }),
  })
  .transform(
    ({ sender, ...message }): Message => ({
      ...shared(message),
      type: message.msg_type,
      content: message.body.content,
      sender: { id: sender.id, person: sender.sender_type === "user", tenant: sender.tenant_key },
      editedAt: message.updated ? message.update_time : undefined,
    }),
  );

/** Where a Thread is. With no root, replies go to the chat itself. */
export const Address = z.object({ chat: z.string(), root: z.string().optional(), thread: z.string().optional() });
export type Address = z.infer<typeof Address>;
