"use client";

import type { Member } from "@farhand/protocol/api/index";
import { Role } from "@farhand/protocol/words";
import { Button, NativeSelect, Text, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useAction, useRoll } from "@/api/hooks.ts";
import { useMay, useMe } from "@/api/me.ts";
import { Invitations, InviteForm, ROLES_HINT, useRoles } from "@/settings/invitations.tsx";
import { Action, Form, openDialog } from "@/ui/actions.tsx";
import { realmName, sentence, visible } from "@/ui/format.ts";
import { ListOf } from "@/ui/loaded.tsx";
import { Column, Page, Section } from "@/ui/page.tsx";
import { Cell, Row } from "@/ui/rows.tsx";

const invite = (vouched?: Member): void => openDialog("Invite someone", <InviteForm vouched={vouched} />);

function newTeam(): void {
  openDialog(
    "New Team",
    <Form
      label="Create"
      submit={(field) => api.createTeam({ body: { name: field("name") ?? "" } })}
      result={({ name, signInLink }) => (
        <Button component="a" variant="filled" href={signInLink}>
          Open {name}
        </Button>
      )}
    >
      <Text c="dimmed">
        You will own it. It has its own Members, machines, Policy and memory; nothing crosses Teams.
      </Text>
      <TextInput name="name" label="Name" required data-autofocus />
    </Form>,
  );
}

export default function Members(): ReactNode {
  const { team, mayCreateTeams } = useMe();
  const admin = useMay()("invite");
  return (
    <Page title="Members" actions={admin && <Button onClick={() => invite()}>Invite someone</Button>}>
      <Column>
        {admin && <Invitations />}
        <Section title="People" hint={ROLES_HINT}>
          <ListOf of={useRoll("listMembers")} label="Members" boxed empty={null}>
            {(member) => <MemberRow key={member.id} member={member} admin={admin} />}
          </ListOf>
        </Section>
        {admin && (
          <Section title="Team">
            <Form
              label="Rename"
              done="The Team is renamed."
              submit={(field) => api.renameTeam({ body: { name: field("name") ?? "" } })}
              also={mayCreateTeams && <Button onClick={newTeam}>New Team</Button>}
            >
              <TextInput name="name" label="Team name" defaultValue={team.name} maw={320} required />
            </Form>
          </Section>
        )}
      </Column>
    </Page>
  );
}

function MemberRow({ member, admin }: { member: Member; admin: boolean }): ReactNode {
  const { id, name, role, vouched, identities } = member;
  const me = useMe().member;
  const roles = useRoles();
  const setRole = useAction((role: Role) => api.setRole({ id, body: { role } }), {
    done: `${name}'s role is changed.`,
  });
  // Not one's own role: a slip of an arrow key would give it up, with no way back.
  const manages = admin && id !== me.id && roles.some(({ value }) => value === role);
  const known = identities.map(({ realm, handle }) => (realm === "email" ? handle : `${handle} (${realmName(realm)})`));
  return (
    <Row
      title={id === me.id ? `${name} (you)` : name}
      detail={visible([...known, ...(vouched ? ["vouched for by a channel"] : [])].join(" · "))}
    >
      {manages && vouched && <Button onClick={() => invite(member)}>Invite</Button>}
      {manages && (
        <Action
          run={() => api.removeMember({ id })}
          confirm={{ title: `Remove ${name}?`, text: "Their sign-ins, API tokens and Endpoints end at once." }}
        >
          Remove
        </Action>
      )}
      {manages && !vouched ? (
        <NativeSelect
          w={104}
          aria-label={`Role of ${name}`}
          data={roles}
          value={role}
          onChange={(event) => setRole.mutate(Role.parse(event.currentTarget.value))}
        />
      ) : (
        <Cell width={104} end>
          {sentence(role)}
        </Cell>
      )}
    </Row>
  );
}
