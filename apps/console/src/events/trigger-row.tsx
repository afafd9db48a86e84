import type { Trigger } from "@farhand/protocol/api/index";
import type { ReactNode } from "react";
import { gist, visible } from "@/ui/format.ts";
import { Ref } from "@/ui/links.tsx";
import { Cell, Row } from "@/ui/rows.tsx";
import { StatusIcon } from "@/ui/status.tsx";
import { When } from "@/ui/time.tsx";
import { decisionLook, ObservedActions } from "./decision.tsx";

export function TriggerRow({ trigger }: { trigger: Trigger }): ReactNode {
  const { id, text, where, from, reason, ticket, observed } = trigger;
  const look = decisionLook(trigger);
  return (
    <Row
      href={`/events/${id}`}
      title={gist(text) || where.title || where.label}
      lead={<StatusIcon look={look} />}
      detail={visible([from, where.label, reason].filter(Boolean).join(" · "))}
    >
      {observed && <ObservedActions trigger={trigger} />}
      {ticket && (
        <Cell>
          <Ref id={ticket} />
        </Cell>
      )}
      <Cell width={130} wide>
        {look.label}
      </Cell>
      <Cell width={32} end>
        <When at={trigger.createdAt} bare />
      </Cell>
    </Row>
  );
}
