import type { Message, ThreadSummary } from "@farhand/protocol/api/index";
import { Activity, Check, Info } from "lucide-react";
import type { ReactNode } from "react";
import { sentence, visible } from "@/ui/format.ts";
import { Ref, To } from "@/ui/links.tsx";
import { Logo } from "@/ui/logo.tsx";
import { Markdown } from "@/ui/markdown.tsx";
import { Tone, type ToneName } from "@/ui/status.tsx";
import { When } from "@/ui/time.tsx";
import classes from "./threads.module.css";

const ASIDES = { ack: Check, status: Info, event: Activity, note: Activity } as const;
const TONES: Partial<Record<string, ToneName>> = { ready: "good", question: "warn", blocked: "bad", failed: "bad" };

interface MessagesProps {
  /** Oldest first. */
  messages: Message[];
  /** On a Ticket's page: each message then names its Thread instead of its Ticket. */
  threads?: ThreadSummary[];
}

export function Messages({ messages, threads }: MessagesProps): ReactNode {
  return (
    <ol aria-label="Messages" aria-live="polite" className={classes.messages}>
      {messages.map((message) => {
        const thread = threads?.find(({ id }) => id === message.thread);
        const context = threads
          ? threads.length > 1 && thread && <To href={`/threads/${thread.id}`}>{visible(thread.label)}</To>
          : message.id.startsWith("R") && message.ticket && <Ref id={message.ticket} />;
        return <Entry key={message.id} message={message} context={context} />;
      })}
    </ol>
  );
}

function Entry({ message, context }: { message: Message; context: ReactNode }): ReactNode {
  const { id, kind, text, status, member, delivery, createdAt } = message;
  // By id, because anyone can call themselves "farhand".
  const ours = id.startsWith("R");
  const name = ours ? "Farhand" : visible(message.from);
  const Aside = kind in ASIDES ? ASIDES[kind as keyof typeof ASIDES] : undefined;
  const time = <When at={createdAt} />;
  const brief = Aside && !text.includes("\n");
  return (
    <li className={classes.message}>
      {Aside ? (
        <Aside />
      ) : ours ? (
        <Logo size={22} />
      ) : (
        <span aria-hidden className={classes.avatar}>
          {[...name][0]?.toUpperCase()}
        </span>
      )}
      <div className={classes.byline}>
        {brief ? (
          <Markdown>{ours ? text.replace(` (${message.ticket})`, "") : `${name}: ${text}`}</Markdown>
        ) : (
          <b>{name}</b>
        )}
        {kind === "message" && !member && <Tone tone="warn">Outsider</Tone>}
        {status && !Aside && <Tone tone={TONES[status] ?? "quiet"}>{sentence(status)}</Tone>}
        {context}
        {ours ? time : <To href={`/events/${id}`}>{time}</To>}
        {delivery === "undeliverable" && <Tone tone="bad">Not delivered</Tone>}
      </div>
      {!brief && <Markdown>{text}</Markdown>}
    </li>
  );
}
