"use client";

import { Strength, Verdict } from "@farhand/protocol/words";
import { Activity, CircleAlert, Eye, MailCheck, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useApi, useList } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { DECISIONS, STRENGTHS } from "@/events/decision.tsx";
import { TriggerRow } from "@/events/trigger-row.tsx";
import { Action } from "@/ui/actions.tsx";
import { useFilters, useTabs } from "@/ui/address.ts";
import { Filter, named } from "@/ui/filter.tsx";
import { gist, visible } from "@/ui/format.ts";
import { To } from "@/ui/links.tsx";
import { ListOf } from "@/ui/loaded.tsx";
import { Empty, Page, Tabs } from "@/ui/page.tsx";
import { Cell, Row } from "@/ui/rows.tsx";
import { When } from "@/ui/time.tsx";

export default function Events(): ReactNode {
  const [filter] = useFilters();
  const admin = useMay()("listSources");
  const sources = useApi("listSources", {}, { enabled: admin }).data?.items ?? [];
  const [view, views] = useTabs("view", {
    all: "All",
    observed: "Would have accepted",
    undelivered: "Undelivered replies",
  });
  return (
    <Page
      title="Events"
      toolbar={
        <>
          <Tabs label="View" tabs={views} />
          {view === "all" && (
            <>
              <Filter
                name="decision"
                label="Decision"
                choices={Verdict.options.map((value) => ({ value, label: DECISIONS[value].label }))}
              />
              <Filter
                name="strength"
                label="Strength"
                choices={Strength.options.map((value) => ({ value, label: STRENGTHS[value] }))}
              />
              {(admin || filter("source")) && <Filter name="source" label="Source" choices={sources.map(named)} />}
            </>
          )}
        </>
      }
    >
      {view === "undelivered" ? <Undelivered /> : <Triggers key={view} observed={view === "observed"} />}
    </Page>
  );
}

function Triggers({ observed }: { observed: boolean }): ReactNode {
  const [filter] = useFilters();
  const query = observed
    ? { observed }
    : {
        decision: Verdict.safeParse(filter("decision")).data,
        strength: Strength.safeParse(filter("strength")).data,
        source: filter("source"),
      };
  const empty = observed ? (
    <Empty icon={Eye} title="Nothing observed" action={<To href="/settings/policy">Write a rule</To>}>
      While the Policy only observes, what its rules would have taken on is listed here.
    </Empty>
  ) : Object.values(query).some(Boolean) ? (
    <Empty icon={SearchX} title="No event matches" />
  ) : (
    <Empty icon={Activity} title="No events">
      Everything that Farhand hears is listed here, with why it acted or stayed quiet.
    </Empty>
  );
  return (
    <ListOf of={useList("listTriggers", { query })} label="Events" empty={empty}>
      {(trigger) => <TriggerRow key={trigger.id} trigger={trigger} />}
    </ListOf>
  );
}

function Undelivered(): ReactNode {
  const may = useMay();
  return (
    <ListOf
      of={useList("listUndelivered", {})}
      label="Undelivered replies"
      empty={<Empty icon={MailCheck} title="No reply has failed" />}
    >
      {({ id, text, where, problem, createdAt }) => (
        <Row
          key={id}
          href={`/threads/${where.id}`}
          title={gist(text)}
          lead={<CircleAlert data-tone="bad" />}
          detail={visible(`${where.label} · ${problem ?? "No reason was given."}`)}
        >
          {may("retryReply") && <Action run={() => api.retryReply({ id })}>Send again</Action>}
          <Cell width={32} end>
            <When at={createdAt} bare />
          </Cell>
        </Row>
      )}
    </ListOf>
  );
}
