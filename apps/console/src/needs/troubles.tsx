import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useApi } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { HoldNotice } from "@/health/hold-notice.tsx";
import { ModelNotice } from "@/settings/model-notice.tsx";
import { plural, visible } from "@/ui/format.ts";
import { To } from "@/ui/links.tsx";
import { Notice } from "@/ui/notice.tsx";

/** What keeps Farhand itself from thinking, hearing or being heard. */
export function Troubles(): ReactNode {
  const may = useMay();
  const sources = useApi("listSources", {}, { enabled: may("listSources") }).data?.items ?? [];
  const health = useApi("getHealth", {}, { enabled: may("getHealth") }).data;
  const undelivered = useApi("listUndelivered", { query: { limit: 1 } }).data?.items[0];
  const recent = undelivered && Date.now() - Date.parse(undelivered.createdAt) < 7 * 86_400_000;
  return (
    <Stack gap="xs" className="optional">
      <ModelNotice />
      <HoldNotice />
      {health && health.openIncidents > 0 && (
        <Notice tone="warn">
          The Watchdog has <To href="/health">{plural(health.openIncidents, "open incident")}</To>.
        </Notice>
      )}
      {sources.map(
        ({ id, name, problem }) =>
          problem && (
            <Notice key={id} tone="bad">
              <To href="/settings/channels">{name}</To>: {visible(problem)}
            </Notice>
          ),
      )}
      {recent && (
        <Notice tone="warn">
          A reply in {visible(undelivered.where.label)} <To href="/events?view=undelivered">could not be delivered</To>.
        </Notice>
      )}
    </Stack>
  );
}
