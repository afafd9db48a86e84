import { recordBounce } from "@farhand/engine";
import type { Source } from "../channel.ts";
import { replyUidIn } from "./addresses.ts";
import type { Mail } from "./message.ts";

/**
 * Marks the reply that a delivery report gives up on (RFC 3464). A delay is no failure. A report proves nothing,
 * so it must name the reply's random id, and it changes only what the console shows.
 */
export async function noteBounce({ engine, teamId }: Source, mail: Mail, threadId: string): Promise<void> {
  const report = mail.attachments.find(({ mediaType }) => mediaType === "message/delivery-status");
  const blocks = new TextDecoder().decode(report?.content).split(/\r?\n\r?\n/);
  const failed = blocks.find((block) => /^action: *failed/im.test(block));
  const uid = failed && replyUidIn(mail.raw.toString("latin1"));
  if (!failed || !uid) return;
  const recipient = /^final-recipient:[^;\n]*; *(\S{1,254})/im.exec(failed)?.[1] ?? "a recipient";
  const status = /^status: *([\d.]{1,11})/im.exec(failed)?.[1] ?? "unknown";
  const problem = `It bounced from ${recipient} (status ${status}).`;
  await engine.command(teamId, (c) => recordBounce(c, threadId, uid, problem));
}
