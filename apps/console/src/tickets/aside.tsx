import type { Mandate, TicketDetail } from "@farhand/protocol/api/index";
import { Spoiler, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { audienceName, count, dollars, percent, plural, sentence, visible } from "@/ui/format.ts";
import { External, Ref, To } from "@/ui/links.tsx";
import { Facts, Section } from "@/ui/page.tsx";
import { lookOf, Status, Tone } from "@/ui/status.tsx";
import { Copyable, Plain } from "@/ui/text.tsx";
import { When } from "@/ui/time.tsx";
import { pullLook, shortName } from "./ticket-row.tsx";
import classes from "./tickets.module.css";

export function Aside({ ticket }: { ticket: TicketDetail }): ReactNode {
  const { usage, pullRequests, branches, assignments } = ticket;
  const unpriced = usage.unpricedTokens > 0;
  return (
    <aside aria-label="Details" className={classes.aside}>
      <Facts
        of={{
          Stage: <Status look={lookOf(ticket)} />,
          "Asked by": ticket.asker?.name ?? (ticket.silent ? "A silent rule" : "A rule"),
          Opened: <When at={ticket.createdAt} />,
          Machine: ticket.endpoint && <To href={`/endpoints/${ticket.endpoint}`}>{ticket.endpointName}</To>,
          Repository: ticket.repositories.map(shortName).join(", "),
          "Seen by": audienceName(ticket.audience),
          Trust: ticket.untrusted && <Tone tone="warn">Has read outsiders' text</Tone>,
          Cost:
            unpriced && ticket.cost === 0
              ? "No prices are set"
              : `${unpriced ? "At least " : ""}${dollars(ticket.cost)}`,
          Tokens:
            usage.inputTokens > 0 &&
            `${count(usage.inputTokens + usage.outputTokens)} in ${plural(usage.requests, "request")}, ${percent(usage.cachedTokens / usage.inputTokens)} cached`,
        }}
      />
      {pullRequests.length > 0 && (
        <Section title="Pull requests">
          {pullRequests.map((pull) => (
            <Stack key={pull.url} gap={2}>
              <External href={pull.url}>{`${shortName(pull.repository)}#${pull.number}`}</External>
              <Status look={pullLook(pull)} />
            </Stack>
          ))}
        </Section>
      )}
      {branches.length > 0 && (
        <Section title="Branch">
          <code>{[...new Set(branches.map(({ branch }) => visible(branch)))].join(", ")}</code>
          <Copyable>{`farhand fetch ${ticket.id}`}</Copyable>
        </Section>
      )}
      <Section title="Why it was allowed">
        {ticket.mandates.map((mandate) => (
          <Grounds key={mandate.trigger + mandate.createdAt + mandate.level} mandate={mandate} />
        ))}
      </Section>
      <Section title="Brief">
        <Clipped>{ticket.brief}</Clipped>
      </Section>
      <Section title="Threads">
        {ticket.threads.map(({ id, label, subscribed }) => (
          <div key={id}>
            <To href={`/threads/${id}`}>{visible(label)}</To>{" "}
            <Tone tone="quiet">{id === ticket.thread ? "asked here" : subscribed ? "subscribed" : "for context"}</Tone>
          </div>
        ))}
      </Section>
      {assignments.length > 1 && (
        <Section title="Assignments">
          {assignments.map(({ number, endpoint, state, endReason, createdAt }) => (
            <div key={number}>
              {endpoint.name}{" "}
              <Tone tone="quiet">
                {endReason ?? state} · <When at={createdAt} />
              </Tone>
            </div>
          ))}
        </Section>
      )}
    </aside>
  );
}

function Clipped({ children }: { children: string }): ReactNode {
  return (
    <Spoiler maxHeight={82} showLabel="Show all" hideLabel="Show less" c="dimmed">
      <Plain>{children}</Plain>
    </Spoiler>
  );
}

function Grounds({ mandate }: { mandate: Mandate }): ReactNode {
  const { member, rule, level, repositories, policyVersion, text, trigger } = mandate;
  return (
    <Stack gap={4}>
      <Text>
        {rule ? `The rule “${rule}” matched` : `${member?.name ?? "A Member"} asked in`} <Ref id={trigger} />
        {rule && member && `, and ${member.name} accepted`}. Scope: <b>{sentence(level)}</b>
        {repositories.length > 0 && ` in ${repositories.map(shortName).join(", ")}`}, under{" "}
        <To href="/settings/policy?tab=history">Policy {policyVersion}</To>.
      </Text>
      {text && <Clipped>{`“${text}”`}</Clipped>}
    </Stack>
  );
}
