import type { Endpoint } from "@farhand/protocol/api/index";
import type { ReactNode } from "react";
import { Dot, Tone } from "@/ui/status.tsx";
import { When } from "@/ui/time.tsx";

export function Presence({ endpoint: { online, state, presenceAt } }: { endpoint: Endpoint }): ReactNode {
  if (online) return state?.paused ? <Dot tone="warn">Paused</Dot> : <Dot tone="good">Online</Dot>;
  if (!state) return <Dot tone="quiet">Never connected</Dot>;
  return (
    <Dot tone="quiet">
      <span>
        Last seen <When at={presenceAt} />
      </span>
    </Dot>
  );
}

const SANDBOX = {
  on: ["quiet", "Sandboxed"],
  off: ["warn", "Sandbox off"],
  missing: ["bad", "Sandbox missing"],
} as const;

export function Sandbox({ endpoint: { state } }: { endpoint: Endpoint }): ReactNode {
  if (!state) return null;
  const [tone, label] = SANDBOX[state.sandbox];
  return <Tone tone={tone}>{label}</Tone>;
}
