import type { Ticket } from "@farhand/protocol/api/index";
import { Button, Group, NativeSelect, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useAll } from "@/api/hooks.ts";
import { Composer } from "@/threads/composer.tsx";
import { Action, closeDialog, Form, openDialog } from "@/ui/actions.tsx";
import { To } from "@/ui/links.tsx";
import { Copyable } from "@/ui/text.tsx";

interface Props {
  ticket: Ticket;
}

export function TicketActions({ ticket }: Props): ReactNode {
  const { id, stage, endpoint } = ticket;
  if (stage === "ended")
    return <Button onClick={() => openDialog(`Reopen ${id}`, <Reopen ticket={ticket} />, "lg")}>Reopen</Button>;
  return (
    <Group gap={6}>
      {["blocked", "failed", "input_undelivered"].includes(stage) && <Retry ticket={ticket} />}
      {endpoint && (
        <Button onClick={() => openDialog(`Take ${id} over`, <TakeOver ticket={ticket} />)}>Take over</Button>
      )}
      <Move ticket={ticket} />
      <Stop ticket={ticket} />
    </Group>
  );
}

export function Retry({ ticket: { id } }: Props): ReactNode {
  return <Action run={() => api.retryTicket({ id })}>Retry</Action>;
}

export function Stop({ ticket: { id } }: Props): ReactNode {
  return (
    <Action run={() => api.stopTicket({ id })} done={`${id} is stopped. Its work is kept, and it can be reopened.`}>
      Stop
    </Action>
  );
}

export function Accept({ ticket: { id } }: Props): ReactNode {
  return (
    <Action variant="filled" run={() => api.acceptTicket({ id })}>
      Accept on my machine
    </Action>
  );
}

export function Approve({ ticket: { id, approval } }: Props): ReactNode {
  if (!approval) return null;
  // The commit on show is named, so that one made since cannot be approved unseen.
  const answer = (approve: boolean) => () => api.approveTicket({ id, body: { head: approval.head, approve } });
  return (
    <Group gap={6}>
      <Action variant="filled" run={answer(true)}>{`Approve the push of ${approval.head.slice(0, 7)}`}</Action>
      <Action run={answer(false)}>Refuse</Action>
      <To href={`/tickets/${id}?tab=changes`}>See the changes</To>
    </Group>
  );
}

export function Move({ ticket }: Props): ReactNode {
  return <Button onClick={() => openDialog(`Move ${ticket.id}`, <MoveForm ticket={ticket} />)}>Move</Button>;
}

function MoveForm({ ticket }: Props): ReactNode {
  const others = useAll("listEndpoints").filter(({ id }) => id !== ticket.endpoint);
  if (others.length === 0) return <Text>There is no other machine. Add one under Endpoints.</Text>;
  return (
    <Form
      label="Move"
      done={`${ticket.id} is moved.`}
      submit={(field) =>
        api.moveTicket({ id: ticket.id, body: { endpoint: field("endpoint") ?? "" } }).then(closeDialog)
      }
    >
      <NativeSelect
        name="endpoint"
        label="To"
        data={others.map(({ id, name, owner, online }) => ({
          value: id,
          label: `${name} (${owner.name}${online ? "" : ", offline"})`,
        }))}
      />
      <Text c="dimmed">
        Its jobs stop, and it goes on from what was pushed. Anything else stays on the old machine.
      </Text>
    </Form>
  );
}

function TakeOver({ ticket }: Props): ReactNode {
  return (
    <Stack gap="xs">
      <Text>
        Run this on <b>{ticket.endpointName}</b>. The Worker waits while you have a shell in its workspace. Leave the
        shell to hand the Ticket back.
      </Text>
      <Copyable>{`farhand attach ${ticket.id}`}</Copyable>
    </Stack>
  );
}

function Reopen({ ticket: { id } }: Props): ReactNode {
  return (
    <Composer
      id={`reopen ${id}`}
      label="What is left to do?"
      button="Reopen"
      rows={3}
      focus
      send={(draft) => api.messageTicket({ id, ...draft }).then(closeDialog)}
    />
  );
}
