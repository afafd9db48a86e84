"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { useApi } from "@/api/hooks.ts";
import { useTabs } from "@/ui/address.ts";
import { Loaded } from "@/ui/loaded.tsx";
import { Page, Tabs } from "@/ui/page.tsx";

// The chart library is large, so the page opens without waiting for it.
const Charts = dynamic(() => import("@/usage/charts.tsx").then(({ Charts }) => Charts), { ssr: false });

const DAYS = { week: 7, month: 30, quarter: 90 };

export default function UsagePage(): ReactNode {
  const [span, spans] = useTabs("span", { week: "7 days", month: "30 days", quarter: "90 days" }, "month");
  const usage = useApi("getUsage", { query: { days: DAYS[span] } });
  return (
    <Page title="Usage" toolbar={<Tabs label="Period" tabs={spans} />}>
      <Loaded of={usage}>{(usage) => <Charts usage={usage} />}</Loaded>
    </Page>
  );
}
