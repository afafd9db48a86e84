import "@mantine/charts/styles.layer.css";
import type { Usage, UsageDay } from "@farhand/protocol/api/index";
import { BarChart } from "@mantine/charts";
import { Group, Paper, Progress, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { count, dollars, duration, percent } from "@/ui/format.ts";
import { Dot } from "@/ui/status.tsx";

type Value = (day: UsageDay) => number | null;

interface Chart {
  title: string;
  headline: string;
  format(value: number): string;
  series: Record<string, Value>;
  /** Whole things, so the axis has no halves. */
  whole?: boolean;
}

const TONES = ["busy", "good"] as const;
const dayName = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });

function chartsOf(days: UsageDay[]): Chart[] {
  const total = (value: Value): number => days.reduce((sum, day) => sum + (value(day) ?? 0), 0);
  const input = total((day) => day.inputTokens);
  const latest = days.findLast((day) => day.medianSecondsToResult !== null)?.medianSecondsToResult ?? null;
  return [
    {
      title: "Tickets",
      headline: `${count(total((day) => day.opened))} opened, ${count(total((day) => day.done))} done`,
      format: count,
      series: { Opened: (day) => day.opened, Done: (day) => day.done },
      whole: true,
    },
    {
      title: "Median time to result",
      headline: latest === null ? "No results" : `${duration(latest)} on the latest day`,
      format: (seconds) => (seconds < 120 ? `${Math.round(seconds)}s` : `${count(seconds / 60)} min`),
      series: { Median: (day) => day.medianSecondsToResult },
      whole: true,
    },
    {
      title: "Merged pull requests",
      headline: count(total((day) => day.mergedPullRequests)),
      format: count,
      series: { Merged: (day) => day.mergedPullRequests },
      whole: true,
    },
    {
      title: "Cost",
      headline: dollars(total((day) => day.cost)),
      format: (value) => (value > 0 && value < 1 ? `$${Number(value.toPrecision(2))}` : dollars(value)),
      series: { Cost: (day) => day.cost },
    },
    {
      title: "Tokens",
      headline: count(input + total((day) => day.outputTokens)),
      format: count,
      series: { Input: (day) => day.inputTokens, Output: (day) => day.outputTokens },
      whole: true,
    },
    {
      title: "Cache hits",
      headline: input ? `${percent(total((day) => day.cachedTokens) / input)} of input` : "No requests",
      format: percent,
      series: { Cached: (day) => (day.inputTokens ? day.cachedTokens / day.inputTokens : null) },
    },
  ];
}

export function Charts({ usage: { days, month } }: { usage: Usage }): ReactNode {
  return (
    <Stack p="var(--gutter)">
      <Allowance used={month.cost} of={month.budget} format={dollars} what="spent this month" />
      {month.unpricedTokens > 0 && (
        <Allowance
          used={month.unpricedTokens}
          of={month.tokenBudget}
          format={count}
          what="tokens this month on models with no prices set"
        />
      )}
      <SimpleGrid cols={{ base: 1, md: 2, xl: 3 }}>
        {chartsOf(days).map((chart) => (
          <Panel key={chart.title} chart={chart} days={days} />
        ))}
      </SimpleGrid>
      <Text c="dimmed">Days are in UTC.</Text>
    </Stack>
  );
}

function Allowance({
  used,
  of,
  format,
  what,
}: {
  used: number;
  of: number;
  format: Chart["format"];
  what: string;
}): ReactNode {
  const tone = used >= of ? "bad" : used >= of * 0.8 ? "warn" : "busy";
  return (
    <Stack gap={6}>
      <Text>
        <b>{format(used)}</b> of {format(of)} {what}
      </Text>
      <Progress
        size="sm"
        value={Math.min(100, (used / of) * 100)}
        color={`var(--${tone})`}
        aria-label={`Share ${what}`}
      />
    </Stack>
  );
}

function Panel({
  chart: { title, headline, format, series, whole },
  days,
}: {
  chart: Chart;
  days: UsageDay[];
}): ReactNode {
  const shown = Object.entries(series).map(([name, value], index) => ({ name, value, tone: TONES[index] ?? "busy" }));
  return (
    <Paper component="section" aria-label={title} p="md" radius={8} bd="1px solid var(--line)" miw={0}>
      <Group gap="sm">
        <Title order={2} fz="sm" fw={500} c="dimmed" flex={1}>
          {title}
        </Title>
        {shown.length > 1 &&
          shown.map(({ name, tone }) => (
            <Dot key={name} tone={tone}>
              {name}
            </Dot>
          ))}
      </Group>
      <Text fz="lg" fw={600} mb="md">
        {headline}
      </Text>
      <BarChart
        h={150}
        dataKey="day"
        data={days.map((day) => ({
          day: dayName.format(new Date(day.day)),
          ...Object.fromEntries(shown.map(({ name, value }) => [name, value(day)])),
        }))}
        series={shown.map(({ name, tone }) => ({ name, color: `var(--${tone})` }))}
        valueFormatter={format}
        tickLine="none"
        gridColor="var(--line)"
        strokeDasharray="0"
        maxBarWidth={18}
        barChartProps={{ barGap: 0, title }}
        xAxisProps={{ minTickGap: 32 }}
        yAxisProps={{ allowDecimals: !whole, tickCount: 3 }}
      />
    </Paper>
  );
}
