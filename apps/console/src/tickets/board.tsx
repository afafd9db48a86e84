import type { Stage } from "@farhand/protocol";
import { type ArgumentsOf, MAX_ENDED_COUNT, type Routes } from "@farhand/protocol/api/index";
import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useApi, useList } from "@/api/hooks.ts";
import { refreshAll } from "@/api/refresh.ts";
import { visible } from "@/ui/format.ts";
import { Link } from "@/ui/links.tsx";
import { Failure, Loaded, More } from "@/ui/loaded.tsx";
import { lookOf, Status, Tone } from "@/ui/status.tsx";
import { When } from "@/ui/time.tsx";
import classes from "./tickets.module.css";

export type TicketFilter = NonNullable<ArgumentsOf<Routes["countTickets"]>["query"]>;

const LANES: Record<string, Stage[]> = {
  "Needs a person": ["waiting_for_answer", "blocked", "failed", "input_undelivered"],
  Waiting: ["queued", "waiting_for_endpoint", "waiting_for_trigger"],
  Working: ["working", "taken_over"],
  "In review": ["awaiting_review"],
  Ended: ["ended"],
};

export function Board({ filter }: { filter: TicketFilter }): ReactNode {
  const { data: counts, error } = useApi("countTickets", { query: filter });
  if (error && !counts) return <Failure error={error} retry={refreshAll} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div className={classes.board} tabIndex={0}>
      {Object.entries(LANES).map(([title, stages]) => (
        <section key={title} aria-label={title}>
          <h2>
            {title}{" "}
            <Tone tone="quiet">
              {counts && stages.reduce((sum, stage) => sum + (counts[stage] ?? 0), 0).toLocaleString("en")}
              {stages.includes("ended") && counts?.ended === MAX_ENDED_COUNT && "+"}
            </Tone>
          </h2>
          <Lane filter={{ ...filter, stage: stages }} />
        </section>
      ))}
    </div>
  );
}

function Lane({ filter }: { filter: TicketFilter }): ReactNode {
  const list = useList("listTickets", { query: { ...filter, limit: 12 } });
  return (
    <Loaded of={list}>
      {(tickets) => (
        <>
          <ul className={classes.cards}>
            {tickets.map((ticket) => (
              <li key={ticket.id}>
                <Link href={`/tickets/${ticket.id}`} className={classes.card} data-row>
                  <small>
                    <Status look={lookOf(ticket)} />
                    <When at={ticket.stageAt} bare />
                  </small>
                  <b>{visible(ticket.title)}</b>
                  <small>{[ticket.id, ticket.asker?.name, ticket.endpointName].filter(Boolean).join(" · ")}</small>
                </Link>
              </li>
            ))}
          </ul>
          {tickets.length === 0 && (
            <Text c="dimmed" px={4}>
              None
            </Text>
          )}
          <More of={list} />
        </>
      )}
    </Loaded>
  );
}
