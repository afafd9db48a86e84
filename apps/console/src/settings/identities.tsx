import { Button, Group, Stack, Text, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useApi, useList } from "@/api/hooks.ts";
import { useMe } from "@/api/me.ts";
import { Action, closeDialog, Form, openDialog } from "@/ui/actions.tsx";
import { realmName } from "@/ui/format.ts";
import { ListOf } from "@/ui/loaded.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Section } from "@/ui/page.tsx";
import { Row, Rows } from "@/ui/rows.tsx";
import { Copyable } from "@/ui/text.tsx";

function linkAddress(): void {
  openDialog(
    "Link an address",
    <Form
      label="Send the link"
      submit={(field) => api.verifyEmail({ body: { email: field("email") ?? "" } })}
      result={() => <Notice tone="good">Open the link in that mailbox, in this browser.</Notice>}
    >
      <TextInput name="email" type="email" label="Email" required data-autofocus />
    </Form>,
  );
}

async function linkByCode(): Promise<void> {
  const { code } = await api.createIdentityCode();
  openDialog("Link a GitHub or chat account", <Claims code={code} />);
}

function Claims({ code }: { code: string }): ReactNode {
  return (
    <Stack gap="xs">
      <Text>Post this from the account, anywhere that Farhand listens. Then confirm it here.</Text>
      <Copyable what="code">{code}</Copyable>
      <ListOf
        of={useList("listIdentityClaims", {})}
        label="Accounts that posted it"
        boxed
        empty="Waiting for the post."
      >
        {({ realm, id, handle }) => (
          <Row key={`${realm} ${id}`} title={handle} detail={`${realm} · ${id}`}>
            <Action run={() => api.confirmIdentity({ body: { realm, id } }).then(closeDialog)}>This is me</Action>
          </Row>
        )}
      </ListOf>
    </Stack>
  );
}

export function Identities(): ReactNode {
  const { identities } = useMe().member;
  const providers = useApi("getSignInOptions", {}).data?.providers ?? [];
  return (
    <Section title="Identities" hint="Farhand takes a message as yours only from an account that you have proved.">
      {identities.length > 0 && (
        <Rows label="Identities" boxed>
          {identities.map(({ realm, id, handle }) => (
            <Row key={`${realm} ${id}`} title={handle} detail={realmName(realm)}>
              <Action
                run={() => api.unlinkIdentity({ query: { realm, id } })}
                confirm={{ title: `Unlink ${handle}?`, text: "It will no longer speak for you, or sign you in." }}
              >
                Unlink
              </Action>
            </Row>
          ))}
        </Rows>
      )}
      <Group gap="xs">
        {providers.map(({ id, title, url }) => (
          <Button key={id} component="a" href={`${url}?link=1&next=/settings/account`}>
            Link {title}
          </Button>
        ))}
        <Button onClick={linkAddress}>Link an address</Button>
        <Action run={linkByCode}>Link by posting a code</Action>
      </Group>
    </Section>
  );
}
