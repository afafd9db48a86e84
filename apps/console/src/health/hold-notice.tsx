import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useApi } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { Action } from "@/ui/actions.tsx";
import { To } from "@/ui/links.tsx";
import { Notice } from "@/ui/notice.tsx";
import { When } from "@/ui/time.tsx";

const RELEASE = {
  title: "Release the held work?",
  text: "Open Tickets go on from the backup, and unsent replies go out. Stop first any Ticket that has since been finished.",
};

/** Shown to everyone who might otherwise wait for an answer that is held. */
export function HoldNotice(): ReactNode {
  const releases = useMay()("releaseHold");
  const since = useApi("getSetup", {}).data?.heldSince;
  if (!since) return null;
  return (
    <Notice tone="warn">
      <Stack gap="xs" align="start">
        <span>
          Farhand was restored from a backup <When at={since} />. All work and replies are held until an admin has
          checked <To href="/tickets?view=open">the open Tickets</To>.
        </span>
        {releases && (
          <Action run={() => api.releaseHold()} confirm={RELEASE}>
            Release
          </Action>
        )}
      </Stack>
    </Notice>
  );
}
