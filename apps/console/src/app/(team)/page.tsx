"use client";

import type { Need } from "@farhand/protocol/api/index";
import type { MailClaim } from "@farhand/protocol/api/mail";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { type List, useApi } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { MailClaimCard } from "@/needs/mail-claim.tsx";
import { NeedCard } from "@/needs/need.tsx";
import classes from "@/needs/needs.module.css";
import { Troubles } from "@/needs/troubles.tsx";
import { useNeeds } from "@/needs/use-needs.ts";
import { FirstRun } from "@/settings/first-run.tsx";
import { TicketRow } from "@/tickets/ticket-row.tsx";
import { Loaded, More } from "@/ui/loaded.tsx";
import { Column, Empty, Page, Section } from "@/ui/page.tsx";
import { Rows } from "@/ui/rows.tsx";

export default function NeedsYou(): ReactNode {
  const may = useMay();
  const { mine, others, claims, waiting } = useNeeds();
  const setup = useApi("getSetup", {}).data;
  if (setup && !setup.ticket && !setup.heldSince && waiting === "" && may("postMessage")) return <FirstRun />;
  return (
    <Page title="Needs you">
      <Column>
        <Troubles />
        {waiting === "" && (
          <Empty icon={CircleCheck} title="Nothing needs you">
            Questions, approvals, reviews and failures arrive here.
          </Empty>
        )}
        <Loaded of={mine}>
          {() => (
            <>
              <Cards title="Yours" of={mine} claims={claims} />
              <Cards title="The Team's" of={others} />
            </>
          )}
        </Loaded>
        <UnderWay />
      </Column>
    </Page>
  );
}

function Cards({ title, of, claims = [] }: { title: string; of: List<Need>; claims?: MailClaim[] }): ReactNode {
  return (
    <Loaded of={of}>
      {(needs) =>
        needs.length + claims.length > 0 && (
          <Section title={title}>
            <ul className={classes.needs}>
              {claims.map((claim) => (
                <MailClaimCard key={claim.id} claim={claim} />
              ))}
              {needs.map((need) => (
                <NeedCard key={need.key} need={need} />
              ))}
            </ul>
            <More of={of} />
          </Section>
        )
      }
    </Loaded>
  );
}

function UnderWay(): ReactNode {
  const tickets = useApi("listTickets", { query: { stage: ["working", "queued"], limit: 8 } }).data?.items;
  if (!tickets?.length) return null;
  return (
    <Section title="Under way">
      <Rows label="Under way" boxed>
        {tickets.map((ticket) => (
          <TicketRow key={ticket.id} ticket={ticket} brief />
        ))}
      </Rows>
    </Section>
  );
}
