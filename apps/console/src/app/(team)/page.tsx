"use client";

import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "@/api/hooks.ts";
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
  const { needs: list, claims, total } = useNeeds();
  const setup = useApi("getSetup", {}).data;
  if (setup && !setup.ticket && list.data && total === 0 && may("postMessage")) return <FirstRun />;
  return (
    <Page title="Needs you">
      <Column>
        <Troubles />
        <Loaded of={list}>
          {(needs) =>
            total === 0 ? (
              <Empty icon={CircleCheck} title="Nothing needs you">
                Questions, approvals, reviews and failures arrive here.
              </Empty>
            ) : (
              [true, false].map((mine) => {
                const these = needs.filter((need) => need.mine === mine);
                const mails = mine ? claims : [];
                if (these.length + mails.length === 0) return null;
                return (
                  <Section key={String(mine)} title={mine ? "Yours" : "The Team's"}>
                    <ul className={classes.needs}>
                      {mails.map((claim) => (
                        <MailClaimCard key={claim.id} claim={claim} />
                      ))}
                      {these.map((need) => (
                        <NeedCard key={need.key} need={need} />
                      ))}
                    </ul>
                  </Section>
                );
              })
            )
          }
        </Loaded>
        <More of={list} />
        <UnderWay />
      </Column>
    </Page>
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
