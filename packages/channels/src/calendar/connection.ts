import { setTimeout as sleep } from "node:timers/promises";
import { type Connection, type Source, Undeliverable } from "../channel.ts";
import { membersAt } from "../email/notes.ts";
import { sendPrivateMail } from "../email/private-mail.ts";
import { download } from "./download.ts";
import { comingIn, takeFeed, WINDOW_DAYS } from "./feed.ts";
import type { CalendarSettings } from "./index.ts";

const POLL_MS = 300_000;

export function connect(source: Source<CalendarSettings>): Required<Pick<Connection, "listen" | "send" | "check">> {
  const { settings, teamId } = source;
  return {
    async listen(signal) {
      while (!signal.aborted) {
        await takeFeed(source, await download(settings.url), new Date());
        await sleep(POLL_MS, undefined, { signal }).catch(() => {});
      }
    },

    /** A feed cannot be written to, so a result is mailed. */
    async send({ reply, text, thread, link }) {
      if (!settings.notify || reply.kind === "ack" || reply.kind === "status") return undefined;
      const [member] = await membersAt(source.engine.store.db, teamId, [settings.notify]);
      if (!member) throw new Undeliverable(`${settings.notify} is not a Member's address.`);
      const letter = { to: member.address, subject: thread.title, markdown: `${text}\n\n<${link}>`, uid: reply.uid };
      if (await sendPrivateMail(source, teamId, letter)) return reply.uid;
      throw new Undeliverable("The Team has no email Source with an SMTP server.");
    },

    async check() {
      const coming = comingIn(await download(settings.url), settings, new Date());
      return `Read ${coming.length} event(s) in the next ${WINDOW_DAYS} days.`;
    },
  };
}
