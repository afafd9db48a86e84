"use client";

import { Stage } from "@farhand/protocol/words";
import { Button } from "@mantine/core";
import { ListTodo, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useAll, useList } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { openNewRequest } from "@/threads/new-request.tsx";
import { Board, type TicketFilter } from "@/tickets/board.tsx";
import { shortName, TicketRow } from "@/tickets/ticket-row.tsx";
import { useFilters, useTabs } from "@/ui/address.ts";
import { Filter, named, SearchField } from "@/ui/filter.tsx";
import { ListOf } from "@/ui/loaded.tsx";
import { Empty, Page, Tabs } from "@/ui/page.tsx";
import { STAGES } from "@/ui/status.tsx";

export default function Tickets(): ReactNode {
  const may = useMay();
  const [filter] = useFilters();
  const [view, views] = useTabs("view", { all: "All", open: "Open", board: "Board" });
  const members = useAll("listMembers");
  const endpoints = useAll("listEndpoints");
  const repositories = new Set(endpoints.flatMap(({ state }) => state?.shares.map(({ name }) => name) ?? []));
  const query = {
    q: filter("q"),
    asker: filter("asker"),
    endpoint: filter("endpoint"),
    repository: filter("repository"),
  };
  return (
    <Page
      title="Tickets"
      actions={may("postMessage") && <Button onClick={openNewRequest}>New request</Button>}
      toolbar={
        <>
          <Tabs label="View" tabs={views} />
          <SearchField label="Search Tickets" placeholder="Words or an id" />
          {view !== "board" && (
            <Filter
              name="stage"
              label="Stage"
              choices={Stage.options.map((value) => ({ value, label: STAGES[value].label }))}
            />
          )}
          <Filter name="asker" label="Asker" choices={members.map(named)} />
          <Filter name="endpoint" label="Machine" choices={endpoints.map(named)} />
          <Filter
            name="repository"
            label="Repository"
            choices={[...repositories].map((value) => ({ value, label: shortName(value) }))}
          />
        </>
      }
    >
      {view === "board" ? (
        <Board filter={query} />
      ) : (
        <TicketList
          filter={{ ...query, stage: Stage.safeParse(filter("stage")).data, open: view === "open" || undefined }}
        />
      )}
    </Page>
  );
}

function TicketList({ filter }: { filter: TicketFilter }): ReactNode {
  const empty = Object.values(filter).some(Boolean) ? (
    <Empty icon={SearchX} title="No Ticket matches" />
  ) : (
    <Empty icon={ListTodo} title="No Tickets yet">
      Each piece of work that Farhand takes on is a Ticket, wherever it was asked for.
    </Empty>
  );
  return (
    <ListOf of={useList("listTickets", { query: filter })} label="Tickets" empty={empty}>
      {(ticket) => <TicketRow key={ticket.id} ticket={ticket} />}
    </ListOf>
  );
}
