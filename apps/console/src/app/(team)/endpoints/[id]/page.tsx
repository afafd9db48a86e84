"use client";

import type { Endpoint } from "@farhand/protocol/api/index";
import { Folder, FolderGit2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useApi, useList } from "@/api/hooks.ts";
import { useMayChange } from "@/api/me.ts";
import { ShareHelp } from "@/endpoints/add-machine.tsx";
import { Presence, Sandbox } from "@/endpoints/state.tsx";
import { Uptime } from "@/endpoints/uptime.tsx";
import { TicketRow } from "@/tickets/ticket-row.tsx";
import { Action } from "@/ui/actions.tsx";
import { usePathId } from "@/ui/address.ts";
import { plural, visible } from "@/ui/format.ts";
import { Ref } from "@/ui/links.tsx";
import { ListOf, Loaded } from "@/ui/loaded.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Column, Facts, Page, Section } from "@/ui/page.tsx";
import { Cell, Row, Rows } from "@/ui/rows.tsx";
import { When } from "@/ui/time.tsx";

export default function EndpointPage(): ReactNode {
  const id = usePathId();
  const router = useRouter();
  const mayChange = useMayChange();
  const query = useApi("getEndpoint", { id });
  const endpoint = query.data;
  const revoke = endpoint && mayChange(endpoint.owner) && (
    <Action
      run={() => api.revokeEndpoint({ id }).then(() => router.push("/endpoints"))}
      done={`${endpoint.name} is revoked.`}
      confirm={{
        title: `Revoke ${endpoint.name}?`,
        text: "Its connection is cut at once and its key is no longer trusted. Its files stay on it. To use it again, enrol it again.",
      }}
    >
      Revoke
    </Action>
  );
  return (
    <Page title={endpoint?.name ?? "Endpoint"} actions={revoke}>
      <Loaded of={query}>{(endpoint) => <Details endpoint={endpoint} />}</Loaded>
    </Page>
  );
}

function Details({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const { id, state, owner } = endpoint;
  const tickets = useList("listTickets", { query: { endpoint: id, open: true, limit: 10 } });
  const calls = useList("listQueuedCalls", { id, query: { limit: 10 } });
  return (
    <Column>
      {state?.problem && <Notice tone="bad">{state.problem}</Notice>}
      {state?.approvals.map((approval) => (
        <Notice key={approval.id} tone="warn">
          <Ref id={approval.ticket} /> waits for <code>farhand approve</code> on this machine: {visible(approval.text)}
        </Notice>
      ))}
      <Facts
        of={{
          State: <Presence endpoint={endpoint} />,
          Owner: owner.name,
          "Works for":
            state && (state.access === "team" ? "The whole Team" : "Its owner; teammates may continue their work"),
          Sandbox: state && <Sandbox endpoint={endpoint} />,
          Capacity: state && `${plural(state.slots, "Ticket")} at once`,
          Labels: state?.labels.join(", "),
          Daemon: state && `${state.version} on ${state.platform}`,
          Enrolled: <When at={endpoint.createdAt} />,
        }}
      />
      <Section title="Presence">
        <Uptime endpoint={endpoint} />
      </Section>
      <Section title="Shared" hint="Only the machine's owner can change this, on the machine.">
        {state?.shares.length ? (
          <Rows label="Shared" boxed>
            {state.shares.map(({ name, kind }) => (
              <Row
                key={name}
                title={name}
                lead={kind === "git" ? <FolderGit2 data-tone="quiet" /> : <Folder data-tone="quiet" />}
              />
            ))}
          </Rows>
        ) : (
          <ShareHelp />
        )}
      </Section>
      <Section title="Open Tickets">
        <ListOf of={tickets} label="Open Tickets" boxed empty="None.">
          {(ticket) => <TicketRow key={ticket.id} ticket={ticket} brief />}
        </ListOf>
      </Section>
      <Section title="Unfinished Calls">
        <ListOf of={calls} label="Unfinished Calls" boxed empty="None.">
          {(call) => (
            <Row
              key={call.id}
              href={`/tickets/${call.ticket}?tab=transcript`}
              title={`${call.tool} ${call.text}`}
              lead={<Cell>{call.ticket}</Cell>}
            >
              <Cell>
                {call.state} · <When at={call.createdAt} bare />
              </Cell>
            </Row>
          )}
        </ListOf>
      </Section>
    </Column>
  );
}
