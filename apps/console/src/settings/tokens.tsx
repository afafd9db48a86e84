import { Button, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useList } from "@/api/hooks.ts";
import { Action, Form, openDialog } from "@/ui/actions.tsx";
import { ListOf } from "@/ui/loaded.tsx";
import { Section } from "@/ui/page.tsx";
import { Row } from "@/ui/rows.tsx";
import { Copyable } from "@/ui/text.tsx";
import { When } from "@/ui/time.tsx";

const LIFETIMES = [
  ...["30", "90", "365"].map((value) => ({ value, label: `In ${value} days` })),
  { value: "", label: "Never" },
];

function newToken(): void {
  openDialog(
    "New API token",
    <Form
      label="Create"
      submit={(field) =>
        api.createToken({ body: { name: field("name") ?? "", days: Number(field("days")) || undefined } })
      }
      result={({ token }) => (
        <Stack gap="xs">
          <Text>Copy it now. It is not shown again.</Text>
          <Copyable what="token">{token}</Copyable>
        </Stack>
      )}
    >
      <TextInput name="name" label="What it is for" required data-autofocus />
      <NativeSelect name="days" label="Expires" data={LIFETIMES} defaultValue="90" />
    </Form>,
  );
}

export function Tokens(): ReactNode {
  return (
    <Section
      title="API tokens"
      hint="A token acts as you, with your role."
      actions={<Button onClick={newToken}>New token</Button>}
    >
      <ListOf of={useList("listTokens", {})} label="API tokens" boxed empty="None.">
        {({ id, name, endpoint, usedAt, expiresAt }) => (
          <Row
            key={id}
            title={name}
            detail={
              <>
                {usedAt ? (
                  <>
                    Used <When at={usedAt} />
                  </>
                ) : (
                  "Never used"
                )}{" "}
                ·{" "}
                {expiresAt ? (
                  <>
                    expires <When at={expiresAt} />
                  </>
                ) : endpoint ? (
                  "ends with its machine"
                ) : (
                  "no expiry"
                )}
              </>
            }
          >
            <Action
              run={() => api.revokeToken({ id })}
              confirm={{ title: `Revoke ${name}?`, text: "Whatever uses it stops working at once." }}
            >
              Revoke
            </Action>
          </Row>
        )}
      </ListOf>
    </Section>
  );
}
