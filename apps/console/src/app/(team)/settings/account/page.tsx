"use client";

import { NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useMe } from "@/api/me.ts";
import { Identities } from "@/settings/identities.tsx";
import { Tokens } from "@/settings/tokens.tsx";
import { Action, Form } from "@/ui/actions.tsx";
import { Column, Page, Section } from "@/ui/page.tsx";
import { browserZone } from "@/ui/time.tsx";

export default function Account(): ReactNode {
  const { member, server } = useMe();
  const zone = member.timeZone ?? browserZone();
  return (
    <Page title="Account">
      <Column>
        <Section title="Profile">
          <Form
            label="Save"
            done="Saved."
            submit={(field) => api.updateMe({ body: { name: field("name"), timeZone: field("timeZone") } })}
          >
            <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
              <TextInput name="name" label="Name" defaultValue={member.name} required />
              <NativeSelect
                name="timeZone"
                label="Time zone"
                defaultValue={zone}
                data={[...new Set([zone, "UTC", ...Intl.supportedValuesOf("timeZone")])]}
              />
            </SimpleGrid>
          </Form>
        </Section>
        <Identities />
        <Tokens />
        <Section
          title="Sign-ins"
          hint={`At ${server.url}, which runs Farhand ${server.version}.`}
          actions={
            <Action
              run={() => api.signOut({ body: { everywhere: true } }).then(() => location.assign("/sign-in"))}
              confirm={{ title: "Sign out of every browser?", text: "Your API tokens and machines go on working." }}
            >
              Sign out everywhere
            </Action>
          }
        />
      </Column>
    </Page>
  );
}
