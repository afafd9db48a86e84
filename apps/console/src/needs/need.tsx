import type { Need, NeedKind } from "@farhand/protocol/api/index";
import { Box, Button, Spoiler, Text } from "@mantine/core";
import { MonitorX, ShieldAlert, ShieldQuestionMark } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useMay } from "@/api/me.ts";
import { Composer } from "@/threads/composer.tsx";
import { Accept, Approve, Move, Retry, Stop } from "@/tickets/actions.tsx";
import { pullLook } from "@/tickets/ticket-row.tsx";
import { capitalised, safeUrl } from "@/ui/format.ts";
import { Markdown } from "@/ui/markdown.tsx";
import { type Look, STAGES, StatusIcon } from "@/ui/status.tsx";
import { Copyable, Plain } from "@/ui/text.tsx";
import { Card } from "./card.tsx";

const LOOKS: Record<NeedKind, Look> = {
  question: { ...STAGES.waiting_for_answer, label: "Question" },
  approval: { icon: ShieldQuestionMark, tone: "warn", label: "Approval" },
  machine_approval: { icon: ShieldAlert, tone: "warn", label: "Approval on your machine" },
  review: { ...STAGES.awaiting_review, label: "Review" },
  blocked: STAGES.blocked,
  failed: STAGES.failed,
  my_machine: { ...STAGES.waiting_for_endpoint, label: "Waiting for your machine" },
  unplaced: { icon: MonitorX, tone: "warn", label: "No machine" },
};

/** What is being approved is shown whole and as typed: Markdown could hide a part of it. */
const VERBATIM: NeedKind[] = ["approval", "machine_approval"];

export function NeedCard({ need }: { need: Need }): ReactNode {
  const { kind, ticket, text, since } = need;
  const answer = useMay()("messageTicket") && <Answer need={need} />;
  return (
    <Card id={ticket.id} title={ticket.title} look={LOOKS[kind]} since={since} answer={answer}>
      {VERBATIM.includes(kind) ? (
        <Plain>{kind === "approval" ? capitalised(text) : text}</Plain>
      ) : (
        <Spoiler maxHeight={122} showLabel="Show all" hideLabel="Show less">
          <Markdown>{text}</Markdown>
        </Spoiler>
      )}
    </Card>
  );
}

function Answer({ need: { kind, ticket } }: { need: Need }): ReactNode {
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
  };
  return means[kind];
}
