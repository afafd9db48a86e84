"use client";

import { Group } from "@mantine/core";
import { Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import { type Answer, useApi } from "@/api/hooks.ts";
import { decisionLook, ObservedActions, STRENGTHS } from "@/events/decision.tsx";
import { usePathId } from "@/ui/address.ts";
import { audienceName, bytes, visible } from "@/ui/format.ts";
import { External, Ref, To } from "@/ui/links.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { Column, Facts, Page, Section } from "@/ui/page.tsx";
import { Cell, Row, Rows } from "@/ui/rows.tsx";
import { Status, Tone } from "@/ui/status.tsx";
import { Plain } from "@/ui/text.tsx";
import { When } from "@/ui/time.tsx";

export default function EventPage(): ReactNode {
  const id = usePathId();
  const query = useApi("getTrigger", { id });
  const trigger = query.data;
  return (
    <Page
      lead={<Tone tone="quiet">{id}</Tone>}
      title={trigger?.where.title || trigger?.where.label || "Event"}
      actions={
        trigger?.observed && (
          <Group gap={6}>
            <ObservedActions trigger={trigger} />
          </Group>
        )
      }
    >
      <Loaded of={query}>{(trigger) => <Details trigger={trigger} />}</Loaded>
    </Page>
  );
}

function Details({ trigger }: { trigger: Answer<"getTrigger"> }): ReactNode {
  const { where, reason, rule, ticket, quoted, attachments } = trigger;
  return (
    <Column>
      <Section title="What Farhand did">
        <Facts
          of={{
            Decision: <Status look={decisionLook(trigger)} />,
            Why: reason && visible(reason),
            "The Gate": STRENGTHS[trigger.strength],
            Rule: rule && <To href="/settings/policy">{rule}</To>,
            Ticket: ticket && <Ref id={ticket} />,
          }}
        />
      </Section>
      <Section title="What it heard">
        <Facts
          of={{
            From: `${visible(trigger.from)} (${trigger.member ? "a Member" : trigger.bot ? "a bot" : "an outsider"})`,
            In: (
              <>
                <To href={`/threads/${where.id}`}>{visible(where.label)}</To>
                {where.url && (
                  <>
                    {" "}
                    · <External href={where.url}>open the original</External>
                  </>
                )}
              </>
            ),
            "Seen by": audienceName(where.audience),
            When: <When at={trigger.createdAt} />,
            Text: <Plain>{trigger.text}</Plain>,
            Quoted: quoted && (
              <div data-tone="quiet">
                <Plain>{quoted}</Plain>
              </div>
            ),
          }}
        />
        {attachments.length > 0 && (
          <Rows label="Attachments" boxed>
            {attachments.map((file) => (
              <Row key={file.id} title={file.name} lead={<Paperclip data-tone="quiet" />}>
                <Cell>{bytes(file.bytes)}</Cell>
              </Row>
            ))}
          </Rows>
        )}
      </Section>
    </Column>
  );
}
