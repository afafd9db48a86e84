"use client";

import type { TicketDetail } from "@farhand/protocol/api/index";
import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useApi } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { HoldNotice } from "@/health/hold-notice.tsx";
import { ModelNotice } from "@/settings/model-notice.tsx";
import { Composer } from "@/threads/composer.tsx";
import { Accept, Approve, TicketActions } from "@/tickets/actions.tsx";
import { Aside } from "@/tickets/aside.tsx";
import { Changes, Jobs, Timeline } from "@/tickets/panels.tsx";
import { TerminalPanel } from "@/tickets/terminal-panel.tsx";
import classes from "@/tickets/tickets.module.css";
import { Transcript } from "@/tickets/transcript.tsx";
import { usePathId, useTabs } from "@/ui/address.ts";
import { capitalised, visible } from "@/ui/format.ts";
import { Loaded } from "@/ui/loaded.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Page, Tabs } from "@/ui/page.tsx";
import { lookOf, StatusIcon, Tone } from "@/ui/status.tsx";

export default function TicketPage(): ReactNode {
  const id = usePathId().toUpperCase();
  const may = useMay();
  const query = useApi("getTicket", { id });
  const ticket = query.data;
  const [tab, tabs] = useTabs("tab", {
    timeline: "Timeline",
    transcript: "Transcript",
    changes: "Changes",
    jobs: "Jobs",
    terminal: "Terminal",
  });
  return (
    <Page
      title={ticket?.title ?? "Ticket"}
      lead={
        <>
          {ticket && <StatusIcon look={lookOf(ticket)} />}
          <Tone tone="quiet">{id}</Tone>
        </>
      }
      actions={ticket && may("stopTicket") && <TicketActions ticket={ticket} />}
      toolbar={ticket && <Tabs label="Ticket" tabs={may("openTerminal") ? tabs : tabs.slice(0, -1)} />}
    >
      <Loaded of={query}>
        {(ticket) => {
          const foot = may("messageTicket") && ticket.stage !== "ended" && <Foot ticket={ticket} />;
          return (
            <div className={classes.ticket}>
              <div className={classes.work}>
                {tab === "timeline" && <Timeline ticket={ticket} foot={foot} />}
                {tab === "transcript" && <Transcript id={id} foot={foot} />}
                {tab === "changes" && <Changes id={id} />}
                {tab === "jobs" && <Jobs id={id} />}
                {may("openTerminal") && <TerminalPanel ticket={ticket} shown={tab === "terminal"} />}
              </div>
              <Aside ticket={ticket} />
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}

/** What the Ticket waits for, beside the means to give it. */
function Foot({ ticket }: { ticket: TicketDetail }): ReactNode {
  const { id, approval, unplaced, question, stage } = ticket;
  return (
    <Stack gap="xs">
      <ModelNotice />
      <HoldNotice />
      {approval && (
        <Notice tone="warn">
          <Stack gap="xs">
            {visible(capitalised(approval.reason))}
            <Approve ticket={ticket} />
          </Stack>
        </Notice>
      )}
      {unplaced && (
        <Notice tone="warn">
          <Stack gap="xs" align="start">
            No machine can take this yet.
            <Accept ticket={ticket} />
          </Stack>
        </Notice>
      )}
      {stage === "waiting_for_endpoint" && !unplaced && (
        <Notice tone="busy">{`It goes on by itself when ${ticket.endpointName ?? "a machine"} is back.`}</Notice>
      )}
      <Composer
        id={id}
        label={question ? "Answer the question" : `Message ${id}`}
        rows={2}
        send={(draft) => api.messageTicket({ id, ...draft })}
      />
    </Stack>
  );
}
