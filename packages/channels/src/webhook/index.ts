import { randomUUID } from "node:crypto";
import type { Channel } from "../channel.ts";
import { receive } from "./incoming.ts";
import { deliver, sendTicketEvents } from "./outgoing.ts";
import { guide, WebhookSettings } from "./settings.ts";

export const webhook: Channel<WebhookSettings> = {
  kind: "webhook",
  title: "Webhook",
  settings: WebhookSettings,
  guide,

  async saved({ db }, { id }, settings) {
    const followsTickets = Boolean(settings?.url);
    await db.updateTable("sources").set({ followsTickets }).where("id", "=", id).execute();
    if (!followsTickets) await db.deleteFrom("ticketEvents").where("sourceId", "=", id).execute();
  },

  connect(source) {
    const { settings } = source;
    return {
      receive: (request) => receive(source, request),
      listen: settings.url ? (signal) => sendTicketEvents(source, signal) : undefined,

      /** With no address, a reply is read in the console. */
      async send({ reply, text, thread, link }) {
        if (!settings.url || reply.kind === "ack" || reply.kind === "status") return undefined;
        const key = thread.key.replace(/^\w+:/, "");
        const data = { thread: key, ticket: reply.ticketId, status: reply.status, text, url: link };
        await deliver(settings, { ...reply, type: "reply.posted", data });
        return reply.uid;
      },

      async check() {
        if (!settings.url) return "Ready for signed events.";
        await deliver(settings, { uid: randomUUID(), type: "ping", createdAt: new Date(), data: {} });
        return `${new URL(settings.url).host} took a signed ping.`;
      },
    };
  },
};
