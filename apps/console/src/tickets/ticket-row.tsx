import type { PullRequest, Ticket } from "@farhand/protocol/api/index";
import { GitMerge, GitPullRequest, GitPullRequestClosed } from "lucide-react";
import type { ReactNode } from "react";
import { External } from "@/ui/links.tsx";
import { Cell, Row } from "@/ui/rows.tsx";
import { type Look, lookOf, StatusIcon } from "@/ui/status.tsx";
import { When } from "@/ui/time.tsx";

/** `github.com/acme/shop` → `acme/shop`. */
export const shortName = (repository: string): string => repository.slice(repository.indexOf("/") + 1);

export function pullLook({ state, checks }: PullRequest): Look {
  if (state === "merged") return { icon: GitMerge, tone: "busy", label: "Merged" };
  if (state === "closed") return { icon: GitPullRequestClosed, tone: "quiet", label: "Closed" };
  const tone = checks === "failed" ? "bad" : checks === "pending" ? "warn" : "good";
  return { icon: GitPullRequest, tone, label: checks ? `Checks ${checks}` : "Open" };
}

export function TicketRow({ ticket, brief }: { ticket: Ticket; brief?: boolean }): ReactNode {
  const look = lookOf(ticket);
  const pull = ticket.pullRequests.at(-1);
  return (
    <Row
      href={`/tickets/${ticket.id}`}
      title={ticket.title}
      lead={
        <>
          <StatusIcon look={look} />
          <Cell minWidth={brief ? undefined : 40}>{ticket.id}</Cell>
        </>
      }
    >
      {pull && (
        <Cell wide={!brief}>
          <span className="inline" style={{ verticalAlign: "middle" }}>
            <StatusIcon look={pullLook(pull)} />
            <External href={pull.url}>#{pull.number}</External>
          </span>
        </Cell>
      )}
      <Cell width={brief ? undefined : 136} wide>
        {look.label}
      </Cell>
      {!brief && (
        <>
          <Cell width={110} wide>
            {ticket.repositories.map(shortName).join(", ")}
          </Cell>
          <Cell width={100} wide>
            {ticket.endpointName}
          </Cell>
          <Cell width={90} wide>
            {ticket.asker?.name ?? "A rule"}
          </Cell>
          <Cell width={32} end>
            <When at={ticket.stageAt} bare />
          </Cell>
        </>
      )}
    </Row>
  );
}
