"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { useApi } from "@/api/hooks.ts";
import { useTabs } from "@/ui/address.ts";
import { Loaded } from "@/ui/loaded.tsx";
import { Page, Tabs } from "@/ui/page.tsx";

// The chart library is large, so the page opens without waiting for it.
const Charts = dynamic(() => import("@/usage/charts.tsx").then(({ Charts }) => Charts), { ssr: false });

const DAYS = { month: 30, week: 7, quarter: 90 };

export default function UsagePage(): ReactNode {
  const [span, spans] = useTabs("span", { month: "30 days", week: "7 days", quarter: "90 days" });
  const usage = useApi("getUsage", { query: { days: DAYS[span] } });
  return (
    <Page title="Usage" toolbar={<Tabs label="Period" tabs={spans} />}>
      <Loaded of={usage}>{(usage) => <Charts usage={usage} />}</Loaded>
    </Page>
  );
}
