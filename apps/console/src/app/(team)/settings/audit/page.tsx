"use client";

import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { useAll, useList } from "@/api/hooks.ts";
import { pairs, visible } from "@/ui/format.ts";
import { Ref } from "@/ui/links.tsx";
import { ListOf } from "@/ui/loaded.tsx";
import { Empty, Page } from "@/ui/page.tsx";
import { Cell, Row } from "@/ui/rows.tsx";
import { When } from "@/ui/time.tsx";

export default function Audit(): ReactNode {
  const names = new Map([...useAll("listMembers"), ...useAll("listEndpoints")].map(({ id, name }) => [id, name]));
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
            detail={visible([actor?.name ?? "Farhand", ...pairs(detail)].join(" · "))}
          >
            <Cell>{target && (names.get(target) ?? <Ref id={target} />)}</Cell>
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
