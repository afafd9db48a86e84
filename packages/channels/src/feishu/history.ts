import type { Source } from "../channel.ts";
import { followedThreads, LOOK_BACK_MS, patiently, unlessGone } from "../chat/listen.ts";
import { type Feishu, items } from "./api.ts";
import { Address, Listed, type Message } from "./shapes.ts";

const byTime = (a: Message, b: Message): number => a.sentAt - b.sentAt;

/** A topic's messages, or with no topic the chat's own, oldest first. */
export async function readMessages(feishu: Feishu, { chat, thread }: Address, sinceMs = 0): Promise<Message[]> {
  // A topic cannot be filtered by time, so both are read from the newest back.
  const params = {
    container_id_type: thread ? "thread" : "chat",
    container_id: thread ?? chat,
    sort_type: "ByCreateTimeDesc" as const,
    page_size: 50,
  };
  const messages: Message[] = [];
  const all = items((page_token) => feishu(({ im }) => im.v1.message.list({ params: { ...params, page_token } })));
  for await (const item of all) {
    if (Number(item.create_time) < sinceMs) break;
    const message = Listed.safeParse(item).data;
    if (message) messages.push(message);
  }
  return messages.sort(byTime);
}

export async function readMessage(feishu: Feishu, id: string): Promise<Message | undefined> {
  const answer = await feishu(({ im }) => im.v1.message.get({ path: { message_id: id } })).catch(unlessGone);
  return Listed.safeParse(answer?.data?.items?.[0]).data;
}

/** The groups that the bot is in. Feishu does not list direct chats. */
export async function joined(feishu: Feishu): Promise<{ id: string; name?: string | undefined }[]> {
  const found: { id: string; name?: string | undefined }[] = [];
  const all = items((page_token) => feishu(({ im }) => im.v1.chat.list({ params: { page_size: 100, page_token } })));
  for await (const { chat_id: id, name } of all) if (id) found.push({ id, name });
  return found;
}

export async function peopleIn(feishu: Feishu, chat_id: string): Promise<string[]> {
  const found: string[] = [];
  const all = items((page_token) =>
    feishu(({ im }) => im.v1.chatMembers.get({ path: { chat_id }, params: { page_size: 100, page_token } })),
  );
  for await (const { member_id } of all) if (member_id) found.push(member_id);
  return found;
}

/** What was said or edited since then, in order within each chat. */
export async function* missed(
  source: Source,
  hasty: Feishu,
  since: Date,
  signal: AbortSignal,
): AsyncGenerator<Message> {
  const feishu: Feishu = (request) => patiently(signal, () => hasty(request));
  const read = async (address: Address): Promise<Message[]> =>
    (await readMessages(feishu, address, since.getTime() - LOOK_BACK_MS).catch(unlessGone)) ?? [];
  const followed = (await followedThreads(source)).map((each) => ({ ...each, ...Address.parse(each.address) }));
  const direct = new Set(followed.filter(({ openEnded }) => openEnded).map(({ chat }) => chat));

  for (const chat of [...direct, ...(await joined(feishu)).map(({ id }) => id)]) {
    const messages = await read({ chat });
    const threads = new Set(messages.map(({ thread }) => thread));
    for (const { root, thread } of followed.filter((each) => each.chat === chat)) {
      if (root) threads.add(thread ?? (await readMessage(feishu, root))?.thread);
    }
    for (const thread of threads) if (thread) messages.push(...(await read({ chat, thread })));
    for (const message of messages.sort(byTime)) {
      if ((message.editedAt ?? message.sentAt) >= since.getTime()) yield { ...message, direct: direct.has(chat) };
    }
  }
}
