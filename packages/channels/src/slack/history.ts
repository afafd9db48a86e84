import type { Source } from "../channel.ts";
import { followedThreads, LOOK_BACK_MS, patiently, unlessGone } from "../chat/listen.ts";
import { pages, type Slack, toTs } from "./api.ts";
import { Address, Message } from "./shapes.ts";

/** Slack marks each topic with its latest reply, so this costs one request for 200 topics. Too much for every reading. */
const FAR_BACK_MS = 90 * 86_400_000;

/** A topic's messages, or with no topic the channel's own, oldest first. */
export async function readTopic(slack: Slack, { channel, topic }: Address, oldest?: string): Promise<Message[]> {
  const messages: Message[] = [];
  const query = { channel, oldest, limit: 200, include_all_metadata: true };
  const all = pages((cursor) =>
    slack<{ messages?: unknown[]; response_metadata?: { next_cursor?: string } }>(({ conversations }) =>
      topic ? conversations.replies({ ...query, cursor, ts: topic }) : conversations.history({ ...query, cursor }),
    ),
  );
  for await (const page of all) messages.push(...Message.array().parse(page.messages ?? []));
  return messages.sort(byTime);
}

const byTime = (a: Message, b: Message): number => a.ts.localeCompare(b.ts);

/** Every conversation that Farhand is in. */
export async function joined(slack: Slack): Promise<{ id: string; name?: string }[]> {
  const query = { types: "public_channel,private_channel,im,mpim", exclude_archived: true, limit: 200 };
  const found: { id: string; name?: string }[] = [];
  for await (const page of pages((cursor) => slack((web) => web.users.conversations({ ...query, cursor })))) {
    found.push(...(page.channels ?? []).flatMap(({ id, name }) => (id ? [{ id, name }] : [])));
  }
  return found;
}

export async function peopleIn(slack: Slack, channel: string): Promise<string[]> {
  const found: string[] = [];
  for await (const page of pages((cursor) =>
    slack((web) => web.conversations.members({ channel, cursor, limit: 200 })),
  )) {
    found.push(...(page.members ?? []));
  }
  return found;
}

/** What was said or edited since then, in order within each channel. */
export async function* missed(
  source: Source,
  hasty: Slack,
  since: Date,
  signal: AbortSignal,
  afterGap: boolean,
): AsyncGenerator<[channel: string, Message]> {
  const slack: Slack = (request) => patiently(signal, () => hasty(request));
  const read = async (address: Address, oldest: string): Promise<Message[]> =>
    (await readTopic(slack, address, oldest).catch(unlessGone)) ?? [];
  const from = toTs(since.getTime());
  const lookBack = toTs(since.getTime() - (afterGap ? FAR_BACK_MS : LOOK_BACK_MS));
  const followed = (await followedThreads(source)).map(({ address }) => Address.parse(address));

  for (const { id: channel } of await joined(slack)) {
    const messages = await read({ channel }, lookBack);
    const topics = [
      ...messages.filter(({ latest_reply = "" }) => latest_reply >= from).map(({ ts }) => ts),
      ...followed.flatMap((each) => (each.channel === channel && each.topic ? [each.topic] : [])),
    ];
    for (const topic of new Set(topics)) messages.push(...(await read({ channel, topic }, lookBack)));
    for (const message of messages.sort(byTime)) {
      if ((message.edited?.ts ?? message.ts) >= from) yield [channel, message];
    }
  }
}
