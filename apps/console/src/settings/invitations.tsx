import type { Member } from "@farhand/protocol/api/index";
import { atLeast, Role } from "@farhand/protocol/words";
import { NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useList } from "@/api/hooks.ts";
import { useMe } from "@/api/me.ts";
import { Action, Form } from "@/ui/actions.tsx";
import type { Choice } from "@/ui/filter.tsx";
import { sentence } from "@/ui/format.ts";
import { ListOf } from "@/ui/loaded.tsx";
import { Section } from "@/ui/page.tsx";
import { Cell, Row } from "@/ui/rows.tsx";
import { Copyable } from "@/ui/text.tsx";
import { When } from "@/ui/time.tsx";

export const ROLES_HINT =
  "Viewers read. Members ask for work and add machines. Admins change settings. Owners also manage owners.";

/** Nobody gives a role above their own. */
export function useRoles(): Choice[] {
  const { role } = useMe().member;
  return Role.options.filter((value) => atLeast(Role, role, value)).map((value) => ({ value, label: sentence(value) }));
}

export function InviteForm({ vouched }: { vouched?: Member }): ReactNode {
  return (
    <Form
      label="Invite"
      submit={(field) =>
        api.invite({
          body: {
            name: field("name") ?? "",
            email: field("email"),
            role: Role.parse(field("role")),
            member: vouched?.id,
          },
        })
      }
      result={({ name, email, link, mailed }) => (
        <Stack gap="xs">
          <Text>
            {mailed ? `An invitation is on its way to ${email}. Or give` : "Give"} {name} this link. It works once, and
            is not shown again.
          </Text>
          <Copyable what="link">{link}</Copyable>
        </Stack>
      )}
    >
      <TextInput name="name" label="Name" defaultValue={vouched?.name} required data-autofocus />
      <TextInput
        name="email"
        type="email"
        label="Email"
        description="Optional. If the Team can send mail, the invitation goes there."
      />
      <NativeSelect name="role" label="Role" description={ROLES_HINT} data={useRoles()} defaultValue="member" />
    </Form>
  );
}

export function Invitations(): ReactNode {
  const list = useList("listInvitations", {});
  if (!list.data?.length && !list.error) return null;
  return (
    <Section title="Open invitations">
      <ListOf of={list} label="Invitations" boxed empty={null}>
        {({ id, name, email, role, invitedBy, expiresAt }) => (
          <Row
            key={id}
            title={name}
            detail={[sentence(role), email, `invited by ${invitedBy.name}`].filter(Boolean).join(" · ")}
          >
            <Cell wide>
              expires <When at={expiresAt} />
            </Cell>
            <Action run={() => api.revokeInvitation({ id })}>Withdraw</Action>
          </Row>
        )}
      </ListOf>
    </Section>
  );
}
