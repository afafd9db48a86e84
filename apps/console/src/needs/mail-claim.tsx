import type { MailClaim } from "@farhand/protocol/api/mail";
import { Text } from "@mantine/core";
import { MailQuestionMark } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { Action } from "@/ui/actions.tsx";
import { visible } from "@/ui/format.ts";
import { Plain } from "@/ui/text.tsx";
import { Card } from "./card.tsx";

/** Confirming gives every word the Member's authority, so every word is shown. */
export function MailClaimCard({ claim }: { claim: MailClaim }): ReactNode {
  const { id, from, subject, text, attachments, reason, createdAt } = claim;
  return (
    <Card
      id={id}
      title={subject || "A mail with no subject"}
      look={{ icon: MailQuestionMark, tone: "warn", label: "Unconfirmed mail" }}
      since={createdAt}
      answer={
        <>
          <Action run={() => api.confirmMailClaim({ id })}>I sent this</Action>
          <Action run={() => api.dismissMailClaim({ id })}>Not mine</Action>
        </>
      }
    >
      <Text c="dimmed">{visible(`It claims to be from ${from}. ${reason}`)}</Text>
      <Plain>{text}</Plain>
      {attachments.length > 0 && <Text c="dimmed">Attached: {visible(attachments.join(", "))}</Text>}
    </Card>
  );
}
