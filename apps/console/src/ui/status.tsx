import type { Outcome, Stage } from "@farhand/protocol";
import {
  Circle,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleMinus,
  CircleQuestionMark,
  CircleSlash,
  CircleStop,
  CircleX,
  Clock,
  GitPullRequest,
  Hand,
  type LucideIcon,
  MonitorOff,
} from "lucide-react";
import type { ReactNode } from "react";

export type ToneName = "good" | "warn" | "bad" | "busy" | "quiet";

export interface Look {
  label: string;
  tone: ToneName;
  icon: LucideIcon;
}

export const STAGES: Record<Stage | Outcome, Look> = {
  waiting_for_answer: { label: "Needs an answer", tone: "warn", icon: CircleQuestionMark },
  blocked: { label: "Blocked", tone: "bad", icon: CircleSlash },
  failed: { label: "Failed", tone: "bad", icon: CircleX },
  input_undelivered: { label: "Input undelivered", tone: "bad", icon: CircleAlert },
  awaiting_review: { label: "In review", tone: "good", icon: GitPullRequest },
  working: { label: "Working", tone: "busy", icon: CircleDot },
  taken_over: { label: "Taken over", tone: "busy", icon: Hand },
  queued: { label: "Queued", tone: "quiet", icon: CircleDashed },
  waiting_for_endpoint: { label: "Waiting for a machine", tone: "warn", icon: MonitorOff },
  waiting_for_trigger: { label: "Waiting", tone: "quiet", icon: Clock },
  ended: { label: "Ended", tone: "quiet", icon: Circle },
  done: { label: "Done", tone: "good", icon: CircleCheck },
  dropped: { label: "Dropped", tone: "quiet", icon: CircleMinus },
  stopped: { label: "Stopped", tone: "quiet", icon: CircleStop },
};

export function lookOf(ticket: { stage: Stage; outcome: Outcome | null }): Look {
  return STAGES[ticket.outcome ?? ticket.stage];
}

export function Tone({ tone, children }: { tone: ToneName; children: ReactNode }): ReactNode {
  return <span data-tone={tone}>{children}</span>;
}

export function StatusIcon({ look }: { look: Look }): ReactNode {
  return <look.icon data-tone={look.tone} role="img" aria-hidden={false} aria-label={look.label} />;
}

export function Status({ look }: { look: Look }): ReactNode {
  return (
    <span className="inline">
      <look.icon data-tone={look.tone} /> {look.label}
    </span>
  );
}

export function Dot({ tone, children }: { tone: ToneName; children: ReactNode }): ReactNode {
  return (
    <span className="inline">
      <span className="dot" data-tone={tone} /> {children}
    </span>
  );
}
