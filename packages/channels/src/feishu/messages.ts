import { Readable } from "node:stream";
import type { Source } from "../channel.ts";
import type { ChatFile } from "../chat/files.ts";
import { type ChatMessage, Intake } from "../chat/intake.ts";
import { unlessGone } from "../chat/listen.ts";
import { placeOf, type Room } from "../chat/rooms.ts";
import type { Feishu } from "./api.ts";
import { type Resource, readContent, toWords } from "./content.ts";
import type { Directory } from "./directory.ts";
import { readMessage, readMessages } from "./history.ts";
import type { FeishuSettings } from "./settings.ts";
import { type Message, Received } from "./shapes.ts";

/** Turns Feishu's messages, from events and from history alike, into Triggers. */
export class Messages {
  readonly #intake: Intake;

  constructor(
    private readonly source: Source<FeishuSettings>,
    private readonly feishu: Feishu,
    private readonly directory: Directory,
  ) {
    this.#intake = new Intake(source);
  }

  async onEvent(raw: unknown): Promise<void> {
    const message = Received.safeParse(raw).data;
    if (message) await this.take(message);
  }

  take(message: Message): Promise<void> {
    return this.#intake.take(message.chat, () => this.#read(message).catch(unlessGone));
  }

  async #read(message: Message): Promise<ChatMessage | undefined> {
    const { id, chat, root = id, thread, direct } = message;
    const self = await this.directory.self();
    if (message.type === "system" || [self.id, this.source.settings.appId].includes(message.sender.id))
      return undefined;
    const room: Room = direct ? { id: chat, name: chat, kind: "direct" } : await this.directory.room(chat);
    const from = await this.directory.person(message.sender);
    const { text, resources } = readContent(message);
    // History may name a bot by its app.
    const mentions = message.mentions.map((each) =>
      each.id === this.source.settings.appId ? { ...each, id: self.id } : each,
    );
    const where =
      room.kind === "direct" ? { key: chat, address: { chat } } : { key: root, address: { chat, root, thread } };
    return {
      ...toWords(text, mentions, self),
      // Not the event's id, which differs between deliveries.
      id,
      sentAt: new Date(message.sentAt),
      editedAt: message.editedAt?.toString(),
      thread: { ...placeOf(this.source, room, from), ...where },
      room: chat,
      from,
      files: resources.map((resource) => this.#file(id, resource)),
      data: { ...(thread && { root, thread }) },
      earlier: async () => {
        const first = await readMessage(this.feishu, root);
        const topic = thread ? await readMessages(this.feishu, { chat, thread }).catch(unlessGone) : [];
        const before = (topic ?? []).filter((each) => each.id !== root && each.sentAt < message.sentAt);
        const read = [...(first ? [first] : []), ...before].map((each) => this.#read(each));
        return (await Promise.all(read)).filter((each) => !!each);
      },
    };
  }

  #file(message: string, { key, type, name }: Resource): ChatFile {
    return {
      name,
      open: async () => {
        const request = { path: { message_id: message, file_key: key }, params: { type } };
        const file = await this.feishu(({ im }) => im.v1.messageResource.get(request));
        const [mediaType] = String(file.headers["content-type"] ?? "").split(";");
        return { mediaType: mediaType || "application/octet-stream", body: Readable.toWeb(file.getReadableStream()) };
      },
    };
  }
}
