import type { Need, NeedKind } from "@farhand/protocol/api/index";
import { Box, Button, Group, Spoiler, Text } from "@mantine/core";
import { MailQuestionMark, MonitorX, ShieldAlert, ShieldQuestionMark } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useMay } from "@/api/me.ts";
import { Composer } from "@/threads/composer.tsx";
import { Accept, Approve, Move, Retry, Stop } from "@/tickets/actions.tsx";
import { pullLook } from "@/tickets/ticket-row.tsx";
import { Action } from "@/ui/actions.tsx";
import { safeUrl, visible } from "@/ui/format.ts";
import { Link } from "@/ui/links.tsx";
import { Markdown } from "@/ui/markdown.tsx";
import { type Look, STAGES, StatusIcon, Tone } from "@/ui/status.tsx";
import { Copyable, Plain } from "@/ui/text.tsx";
import { When } from "@/ui/time.tsx";
import classes from "./needs.module.css";

const LOOKS: Record<NeedKind, Look> = {
  question: { ...STAGES.waiting_for_answer, label: "Question" },
  approval: { icon: ShieldQuestionMark, tone: "warn", label: "Approval" },
  machine_approval: { icon: ShieldAlert, tone: "warn", label: "Approval on your machine" },
  review: { ...STAGES.awaiting_review, label: "Review" },
  blocked: STAGES.blocked,
  failed: STAGES.failed,
  my_machine: { ...STAGES.waiting_for_endpoint, label: "Waiting for your machine" },
  unplaced: { icon: MonitorX, tone: "warn", label: "No machine" },
  unconfirmed_mail: { icon: MailQuestionMark, tone: "warn", label: "Unconfirmed mail" },
};

/** What is being approved or owned up to is shown whole and as typed: Markdown could hide a part of it. */
const VERBATIM: NeedKind[] = ["approval", "machine_approval", "unconfirmed_mail"];

export function NeedCard({ need }: { need: Need }): ReactNode {
  const { kind, ticket, trigger, text, since } = need;
  const look = LOOKS[kind];
  const may = useMay();
  return (
    <li className={classes.need}>
      <look.icon data-tone={look.tone} />
      <div className={classes.head}>
        <Link href={ticket ? `/tickets/${ticket.id}` : `/events/${trigger?.id}`} data-row>
          {visible(ticket?.title ?? (trigger?.where.title || "A mail in your name"))}
        </Link>
        <Tone tone={look.tone}>{look.label}</Tone>
        <Tone tone="quiet">
          {ticket?.id ?? trigger?.id} · <When at={since} bare />
        </Tone>
      </div>
      {VERBATIM.includes(kind) ? (
        <Plain>{text}</Plain>
      ) : (
        <Spoiler maxHeight={122} showLabel="Show all" hideLabel="Show less">
          <Markdown>{text}</Markdown>
        </Spoiler>
      )}
      {may("messageTicket") && <Answer need={need} />}
    </li>
  );
}

function Answer({ need: { kind, ticket, trigger } }: { need: Need }): ReactNode {
  if (!ticket) {
    const confirm = (mine: boolean) => () => api.confirmTrigger({ id: trigger?.id ?? "", body: { mine } });
    return (
      <Group gap={6}>
        <Action run={confirm(true)}>I sent this</Action>
        <Action run={confirm(false)}>Not mine</Action>
      </Group>
    );
  }
  const { id } = ticket;
  const reply = (label: string): ReactNode => (
    <Box key="reply" flex="1 1 16rem">
      <Composer id={id} label={label} send={(draft) => api.messageTicket({ id, ...draft })} />
    </Box>
  );
  const means: Record<NeedKind, ReactNode> = {
    question: reply("Answer"),
    approval: <Approve ticket={ticket} />,
    machine_approval: (
      <>
        <Text c="dimmed">Only {ticket.endpointName} itself can grant this. Run there:</Text>
        <Copyable>farhand approve</Copyable>
      </>
    ),
    review: (
      <>
        {reply("Ask for changes")}
        {ticket.pullRequests
          .filter(({ state }) => state === "open")
          .map((pull) => (
            <Button
              key={pull.url}
              component="a"
              href={safeUrl(pull.url)}
              target="_blank"
              rel="noreferrer"
              leftSection={<StatusIcon look={pullLook(pull)} />}
            >
              Review #{pull.number}
            </Button>
          ))}
      </>
    ),
    blocked: [reply("Say how to go on"), <Retry key="retry" ticket={ticket} />, <Stop key="stop" ticket={ticket} />],
    failed: [reply("Say what to try"), <Retry key="retry" ticket={ticket} />, <Stop key="stop" ticket={ticket} />],
    my_machine: [<Move key="move" ticket={ticket} />, <Stop key="stop" ticket={ticket} />],
    unplaced: [<Accept key="accept" ticket={ticket} />, <Stop key="stop" ticket={ticket} />],
    unconfirmed_mail: null,
  };
  return <Group gap={6}>{means[kind]}</Group>;
}
