"use client";

import { Stage } from "@farhand/protocol/words";
import { Button, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { ListTodo, Search, SearchX } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useAll, useList } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { openNewRequest } from "@/threads/new-request.tsx";
import { Board, type TicketFilter } from "@/tickets/board.tsx";
import { shortName, TicketRow } from "@/tickets/ticket-row.tsx";
import { useFilters, useTabs } from "@/ui/address.ts";
import { type Choice, Filter } from "@/ui/filter.tsx";
import { ListOf } from "@/ui/loaded.tsx";
import { Empty, Page, Tabs } from "@/ui/page.tsx";
import { STAGES } from "@/ui/status.tsx";

const named = ({ id, name }: { id: string; name: string }): Choice => ({ value: id, label: name });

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
          <SearchField />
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

function SearchField(): ReactNode {
  const [filter, set] = useFilters();
  const q = filter("q") ?? "";
  const field = useRef<HTMLInputElement>(null);
  const search = useDebouncedCallback((q: string) => set({ q }), 150);
  // Follows the address, as after Back, but never over someone's typing.
  useEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = q;
  }, [q]);
  return (
    <TextInput
      ref={field}
      type="search"
      w={190}
      maxLength={200}
      aria-label="Search Tickets"
      placeholder="Words or an id"
      leftSection={<Search />}
      onChange={(event) => search(event.currentTarget.value.trim())}
    />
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
