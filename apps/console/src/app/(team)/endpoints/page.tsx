"use client";

import type { Endpoint } from "@farhand/protocol/api/index";
import { Stack } from "@mantine/core";
import { Monitor } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useList } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { Enrolment, ShareHelp } from "@/endpoints/add-machine.tsx";
import { Presence, Sandbox } from "@/endpoints/state.tsx";
import { shortName } from "@/tickets/ticket-row.tsx";
import { Action, openDialog } from "@/ui/actions.tsx";
import { plural, visible } from "@/ui/format.ts";
import { ListOf } from "@/ui/loaded.tsx";
import { Empty, Page } from "@/ui/page.tsx";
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

export default function Endpoints(): ReactNode {
  const may = useMay();
  const empty = (
    <Empty icon={Monitor} title="No machines yet">
      Farhand runs commands on the Team's own machines, inside a sandbox. Work waits while one is asleep.
    </Empty>
  );
  return (
    <Page title="Endpoints" actions={may("createEnrollment") && <Action run={addMachine}>Add a machine</Action>}>
      <ListOf of={useList("listEndpoints", { query: { limit: 200 } })} label="Endpoints" empty={empty}>
        {(endpoint) => <EndpointRow key={endpoint.id} endpoint={endpoint} />}
      </ListOf>
    </Page>
  );
}

function EndpointRow({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const { id, name, owner, state, openTickets, queuedCalls } = endpoint;
  const shares = state?.shares.map((share) => visible(shortName(share.name))) ?? [];
  const shared = shares.slice(0, 3).join(", ") + (shares.length > 3 ? ` and ${shares.length - 3} more` : "");
  return (
    <Row
      href={`/endpoints/${id}`}
      title={name}
      lead={<Monitor data-tone="quiet" />}
      detail={[owner.name, state?.access === "team" && "open to the Team", shared || "shares nothing"]
        .filter(Boolean)
        .join(" · ")}
    >
      <Cell width={170} wide>
        {[openTickets && plural(openTickets, "Ticket"), queuedCalls && plural(queuedCalls, "queued Call")]
          .filter(Boolean)
          .join(", ")}
      </Cell>
      <Cell width={110} wide>
        <Sandbox endpoint={endpoint} />
      </Cell>
      <Cell width={130} wide>
        {state && `${state.version} · ${state.platform}`}
      </Cell>
      <Cell width={130}>
        <Presence endpoint={endpoint} />
      </Cell>
    </Row>
  );
}
