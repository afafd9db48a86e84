"use client";

import type { Endpoint } from "@farhand/protocol/api/index";
import { Box, Stack, Text } from "@mantine/core";
import { Monitor, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useRoll } from "@/api/hooks.ts";
import { useMay, useMe } from "@/api/me.ts";
import { Enrolment, ShareHelp } from "@/endpoints/add-machine.tsx";
import { Presence, Sandbox } from "@/endpoints/state.tsx";
import { shortName } from "@/tickets/ticket-row.tsx";
import { Action, openDialog } from "@/ui/actions.tsx";
import { useFilters, useTabs } from "@/ui/address.ts";
import { SearchField } from "@/ui/filter.tsx";
import { plural, visible } from "@/ui/format.ts";
import { ListOf } from "@/ui/loaded.tsx";
import { Empty, Page, Tabs } from "@/ui/page.tsx";
import { Cell, Row } from "@/ui/rows.tsx";

async function addMachine(): Promise<void> {
  const { command } = await api.createEnrollment();
  openDialog(
    "Add a machine",
    <Stack>
      <Enrolment command={command} />
      <ShareHelp />
    </Stack>,
    "lg",
  );
}

function wordsOf({ name, owner, state }: Endpoint): string {
  const shares = state?.shares.map((share) => share.name) ?? [];
  return [name, owner.name, ...shares, ...(state?.labels ?? [])].join(" ").toLowerCase();
}

export default function Endpoints(): ReactNode {
  const may = useMay();
  const { member } = useMe();
  const [filter] = useFilters();
  const [view, views] = useTabs("view", { all: "All", online: "Online", mine: "Mine" });
  const all = useRoll("listEndpoints");
  const words = filter("q")?.toLowerCase() ?? "";
  const shown = all.data?.filter((endpoint) => {
    const inView = { all: true, online: endpoint.online, mine: endpoint.owner.id === member.id }[view];
    return inView && wordsOf(endpoint).includes(words);
  });
  const empty = all.data?.length ? (
    <Empty icon={SearchX} title="No machine matches" />
  ) : (
    <Empty icon={Monitor} title="No machines yet">
      Farhand runs commands on the Team's own machines, inside a sandbox. Work waits while one is asleep.
    </Empty>
  );
  return (
    <Page
      title="Endpoints"
      actions={may("createEnrollment") && <Action run={addMachine}>Add a machine</Action>}
      toolbar={
        <>
          <Tabs label="View" tabs={views} />
          <SearchField label="Search machines" placeholder="Name, owner or share" />
        </>
      }
    >
      <ListOf of={{ ...all, data: shown }} label="Endpoints" empty={empty}>
        {(endpoint) => <EndpointRow key={endpoint.id} endpoint={endpoint} />}
      </ListOf>
    </Page>
  );
}

function EndpointRow({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const { id, name, owner, state, openTickets, queuedCalls } = endpoint;
  const shares = state?.shares.map((share) => visible(shortName(share.name))) ?? [];
  const shared = shares.slice(0, 2).join(", ") + (shares.length > 2 ? ` and ${shares.length - 2} more` : "");
  return (
    <Row
      href={`/endpoints/${id}`}
      title={name}
      lead={<Monitor data-tone="quiet" />}
      detail={
        <>
          <Text inherit truncate>
            {owner.name} · {state?.access === "team" && "open to the Team · "}
            {shared || "shares nothing"}
          </Text>
          {/* A narrow screen has no column for the sandbox, and must not hide that it is off. */}
          {state?.sandbox !== "on" && (
            <Box hiddenFrom="md">
              <Sandbox endpoint={endpoint} />
            </Box>
          )}
          {state?.problem && <div data-tone="bad">{visible(state.problem)}</div>}
        </>
      }
    >
      <Cell width={170} wide>
        {[openTickets && plural(openTickets, "Ticket"), queuedCalls && plural(queuedCalls, "queued Call")]
          .filter(Boolean)
          .join(", ")}
      </Cell>
      <Cell width={110} wide>
        <Sandbox endpoint={endpoint} />
      </Cell>
      <Cell width={140} wide>
        {state && `${state.version} · ${state.platform}`}
      </Cell>
      <Cell width={130}>
        <Presence endpoint={endpoint} />
      </Cell>
    </Row>
  );
}
