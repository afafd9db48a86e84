"use client";

import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { useList } from "@/api/hooks.ts";
import { visible } from "@/ui/format.ts";
import { Ref } from "@/ui/links.tsx";
import { ListOf } from "@/ui/loaded.tsx";
import { Empty, Page } from "@/ui/page.tsx";
import { Cell, Row } from "@/ui/rows.tsx";
import { When } from "@/ui/time.tsx";

function describe(detail: Record<string, unknown>): string {
  const parts = Object.entries(detail).map(
    ([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  return visible(parts.join(" · "));
}

export default function Audit(): ReactNode {
  return (
    <Page title="Audit log">
      <ListOf
        of={useList("listAudit", {})}
        label="Audit log"
        empty={<Empty icon={ScrollText} title="Nothing has happened yet" />}
      >
        {({ id, actor, summary, target, detail, address, createdAt }) => (
          <Row
            key={id}
            title={summary.split(/[.:]/)[0] ?? summary}
            lead={<Cell width={96}>{actor?.name ?? "Farhand"}</Cell>}
            detail={describe(detail)}
          >
            <Cell>{target && <Ref id={target} />}</Cell>
            <Cell width={110} wide>
              {address}
            </Cell>
            <Cell width={32} end>
              <When at={createdAt} bare />
            </Cell>
          </Row>
        )}
      </ListOf>
    </Page>
  );
}
