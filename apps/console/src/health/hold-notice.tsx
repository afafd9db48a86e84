import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { Action } from "@/ui/actions.tsx";
import { To } from "@/ui/links.tsx";
import { Notice } from "@/ui/notice.tsx";
import { When } from "@/ui/time.tsx";

const RELEASE = {
  title: "Release the held work?",
  text: "Open Tickets go on from the backup, and unsent replies go out. Stop first any Ticket that has since been finished.",
};

export function HoldNotice({ since }: { since: string }): ReactNode {
  return (
    <Notice tone="warn">
      <Stack gap="xs" align="start">
        <span>
          Farhand was restored from a backup <When at={since} />, and holds all work and replies. Check{" "}
          <To href="/tickets?view=open">the open Tickets</To>, then release them.
        </span>
        <Action run={() => api.releaseHold()} confirm={RELEASE}>
          Release
        </Action>
      </Stack>
    </Notice>
  );
}
