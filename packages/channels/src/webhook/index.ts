import { randomUUID } from "node:crypto";
import { type Channel, Undeliverable } from "../channel.ts";
import { receive } from "./incoming.ts";
import { deliver, GONE, isSending, sendTicketEvents, setSending } from "./outgoing.ts";
import { guide, WebhookSettings } from "./settings.ts";

export const webhook: Channel<WebhookSettings> = {
  kind: "webhook",
  title: "Webhook",
  settings: WebhookSettings,
  guide,

  saved: ({ db }, { id }, settings) => setSending(db, id, Boolean(settings?.url)),

  connect(source) {
    const { settings } = source;
    return {
      receive: (request) => receive(source, request),
      listen: settings.url ? (signal) => sendTicketEvents(source, signal) : undefined,

      /** With no address, a reply is read in the console. */
      async send({ reply, text, thread, link }) {
        if (!settings.url || reply.kind === "ack" || reply.kind === "status") return undefined;
        if (!(await isSending(source))) throw new Undeliverable(GONE);
        const key = thread.key.replace(/^\w+:/, "");
        const data = { thread: key, ticket: reply.ticketId, status: reply.status, text, url: link };
        await deliver(source, { ...reply, type: "reply.posted", data });
        return reply.uid;
      },

      async check() {
        if (!settings.url) return "Ready for signed events.";
        await deliver(source, { uid: randomUUID(), type: "ping", createdAt: new Date(), data: {} });
        return `${new URL(settings.url).host} took a signed ping.`;
      },
    };
  },
};
