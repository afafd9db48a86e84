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
import { Dot, StatusIcon } from "@/ui/status.tsx";
import { When } from "@/ui/time.tsx";

/** A Watchdog that has died announces nothing, so this one reading is repeated. */
const RECHECK_MS = 30_000;

export default function HealthPage(): ReactNode {
  const incidents = useList("listIncidents", { query: { limit: 10 } });
  return (
    <Page title="Health">
      <Loaded of={useApi("getHealth", {}, { refetchInterval: RECHECK_MS })}>
        {({ watched, watchedAt, replicas, openIncidents }) => (
          <Column>
            <Section title="Now">
              <HoldNotice />
              {!watched && (
                <Notice tone="warn">
                  No Watchdog is reporting, so nothing is being checked. Start <code>farhand-watchdog</code>.
                </Notice>
              )}
              <Facts
                of={{
                  Server: <Dot tone="good">{plural(replicas, "replica")} running</Dot>,
                  Watchdog: (
                    <Dot tone={watched ? "good" : "warn"}>
                      <span>
                        {watchedAt ? (
                          <>
                            Last checked <When at={watchedAt} />
                          </>
                        ) : (
                          "Has never reported"
                        )}
                      </span>
                    </Dot>
                  ),
                  Incidents: (
                    <Dot tone={openIncidents ? "bad" : watched ? "good" : "quiet"}>{openIncidents || "None"} open</Dot>
                  ),
                }}
              />
            </Section>
            <Section title="Incidents" hint="What the Watchdog found, what it tried, and how it ended.">
              <ListOf of={incidents} label="Incidents" boxed empty="None so far.">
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
      detail={[detail, tried, ending].map((line) => line && <div key={line}>{visible(line)}</div>)}
    >
      <Cell>
        <When at={openedAt} />
      </Cell>
    </Row>
  );
}
