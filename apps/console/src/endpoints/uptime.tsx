import type { Endpoint } from "@farhand/protocol/api/index";
import { Box, Group, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useApi } from "@/api/hooks.ts";
import { percent } from "@/ui/format.ts";
import { Loaded } from "@/ui/loaded.tsx";
import { Dot, Tone } from "@/ui/status.tsx";
import { When } from "@/ui/time.tsx";

const WEEK_MS = 7 * 86_400_000;

/** The last week as one strip, or as much of it as is known. */
export function Uptime({ endpoint }: { endpoint: Endpoint }): ReactNode {
  return (
    <Loaded of={useApi("getPresence", { id: endpoint.id, query: { limit: 200 } })}>
      {({ items }) => {
        const oldest = items.at(-1);
        if (!oldest) return <Tone tone="quiet">It has not connected yet.</Tone>;
        const now = Math.max(Date.now(), Date.parse(items[0]?.at ?? oldest.at) + 1000);
        const start = Math.max(now - WEEK_MS, Date.parse(oldest.at));
        const place = (at?: string): number => (at ? Math.max(0, (Date.parse(at) - start) / (now - start)) : 1);
        const spans = items.flatMap(({ online, at }, index) =>
          online ? [{ at, from: place(at), width: place(items[index - 1]?.at) - place(at) }] : [],
        );
        const share = `Online ${percent(spans.reduce((sum, { width }) => sum + width, 0))} of the time`;
        return (
          <Stack gap={6}>
            <Box
              role="img"
              aria-label={share}
              pos="relative"
              h={14}
              bg="var(--hover)"
              bdrs={4}
              style={{ overflow: "hidden" }}
            >
              {spans.map(({ at, from, width }) => (
                <Box
                  key={at}
                  pos="absolute"
                  h="100%"
                  left={`${from * 100}%`}
                  w={`${width * 100}%`}
                  bg="var(--good)"
                  opacity={0.7}
                />
              ))}
            </Box>
            <Group justify="space-between" c="dimmed">
              <When at={new Date(start).toISOString()} />
              {share}
            </Group>
            <Group gap="4px 16px" c="dimmed">
              {items.slice(0, 5).map(({ online, at }) => (
                <Dot key={`${at}${online}`} tone={online ? "good" : "quiet"}>
                  <span>
                    {online ? "Came online" : "Went offline"} <When at={at} />
                  </span>
                </Dot>
              ))}
            </Group>
          </Stack>
        );
      }}
    </Loaded>
  );
}
