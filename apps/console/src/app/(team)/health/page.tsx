"use client";

import type { Incident } from "@farhand/protocol/api/health";
import { CircleAlert, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useApi, useList } from "@/api/hooks.ts";
import { HoldNotice } from "@/health/hold-notice.tsx";
import { Questions } from "@/health/questions.tsx";
import { plural, visible } from "@/ui/format.ts";
import { pageOf } from "@/ui/links.tsx";
import { ListOf, Loaded } from "@/ui/loaded.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Column, Facts, Page, Section } from "@/ui/page.tsx";
import { Cell, Row } from "@/ui/rows.tsx";
import { StatusIcon } from "@/ui/status.tsx";
import { When } from "@/ui/time.tsx";

/** A Watchdog that has died announces nothing, so this one reading is repeated. */
const RECHECK_MS = 30_000;

export default function HealthPage(): ReactNode {
  const incidents = useList("listIncidents", { query: { limit: 20 } });
  return (
    <Page title="Health">
      <Loaded of={useApi("getHealth", {}, { refetchInterval: RECHECK_MS })}>
        {({ watched, watchedAt, replicas, heldSince }) => (
          <Column>
            {heldSince && <HoldNotice since={heldSince} />}
            {!watched && (
              <Notice tone="warn">
                No Watchdog is reporting, so nothing is being checked. Start <code>farhand-watchdog</code>.
              </Notice>
            )}
            <Facts
              of={{
                Server: plural(replicas, "replica"),
                "Last checked": watchedAt ? <When at={watchedAt} /> : "Never",
              }}
            />
            <Section title="Incidents">
              <ListOf of={incidents} label="Incidents" boxed empty="None.">
                {(incident) => <IncidentRow key={incident.id} incident={incident} />}
              </ListOf>
            </Section>
            <Questions />
          </Column>
        )}
      </Loaded>
    </Page>
  );
}

function IncidentRow({
  incident: { subject, summary, detail, remedies, ending, openedAt, closedAt },
}: {
  incident: Incident;
}): ReactNode {
  const tried = remedies.length > 0 && `Tried: ${remedies.map(({ remedy }) => remedy).join(", ")}`;
  return (
    <Row
      wrap
      title={summary}
      href={pageOf(subject ?? "")}
      lead={
        <StatusIcon
          look={
            closedAt
              ? { icon: CircleCheck, tone: "quiet", label: "Over" }
              : { icon: CircleAlert, tone: "bad", label: "Open" }
          }
        />
      }
      detail={visible([detail, tried, ending].filter(Boolean).join(" · "))}
    >
      <Cell>
        <When at={openedAt} />
      </Cell>
    </Row>
  );
}
