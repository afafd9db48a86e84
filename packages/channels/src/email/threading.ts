import type { InboundThread } from "@farhand/engine";
import type { Source } from "../channel.ts";
import { threadKeyIn, topicOf } from "./addresses.ts";
import { digest, fingerprint, type Mail } from "./message.ts";

/** Goes by ids alone. Subjects change, and unrelated mail shares them. `alias` ties a meeting's updates together. */
export async function threadOf(source: Source, mail: Mail, alias: string | undefined): Promise<InboundThread> {
  const { db } = source.engine.store;
  const ids = [alias ?? [], mail.references, mail.id ?? []].flat();
  const nearestFirst = ids.toReversed();
  // A bounce cites the message that it is about only in an attachment.
  const isBounce = mail.attachments.some(({ mediaType }) => mediaType === "message/delivery-status");
  const bounced = isBounce ? [mail.raw.toString("latin1")] : [];
  const marked = [...nearestFirst, ...mail.to, ...mail.cc, ...bounced].flatMap((each) => threadKeyIn(each) ?? []);

  const known = await db
    .selectFrom("mailIds")
    .select(["messageId", "threadKey"])
    .where("sourceId", "=", source.id)
    .where("messageId", "in", ["", ...ids])
    .execute();
  const cited = nearestFirst.flatMap((id) => known.find(({ messageId }) => messageId === id)?.threadKey ?? []);
  const key = marked[0] ?? cited[0] ?? digest(ids[0] ?? fingerprint(mail));

  if (ids.length > 0) {
    await db
      .insertInto("mailIds")
      .values(
        ids.toSorted().map((messageId) => ({ sourceId: source.id, teamId: source.teamId, messageId, threadKey: key })),
      )
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  const existing = await db
    .selectFrom("threads")
    .select("title")
    .where("sourceId", "=", source.id)
    .where("key", "=", key)
    .executeTakeFirst();
  return { key, title: existing?.title ?? (topicOf(mail.subject) || "(no subject)"), label: "mail", audience: "team" };
}
