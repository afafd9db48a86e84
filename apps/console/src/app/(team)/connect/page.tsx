"use client";

import { Text, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useApi } from "@/api/hooks.ts";
import { useMe } from "@/api/me.ts";
import { Form } from "@/ui/actions.tsx";
import { useFilters } from "@/ui/address.ts";
import { visible } from "@/ui/format.ts";
import { To } from "@/ui/links.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Column, Page } from "@/ui/page.tsx";

/** Where `farhand connect` with no token sends its owner. */
export default function Connect(): ReactNode {
  const [filter, set] = useFilters();
  const code = filter("code");
  const enrolled = filter("enrolled");
  return (
    <Page title="Connect a machine">
      <Column>
        {enrolled ? (
          <Notice tone="good">
            The machine is confirmed. Go back to its terminal, or see <To href="/endpoints">Endpoints</To>.
          </Notice>
        ) : code ? (
          <Confirm code={code} then={() => set({ code: undefined, enrolled: "1" })} />
        ) : (
          <Form
            label="Continue"
            submit={(field) => api.getPairing({ code: field("code") ?? "" }).then(({ code }) => set({ code }))}
          >
            <TextInput name="code" label="The code that the machine shows" maw={280} required />
          </Form>
        )}
      </Column>
    </Page>
  );
}

function Confirm({ code, then }: { code: string; then(): void }): ReactNode {
  const { team } = useMe();
  return (
    <Loaded of={useApi("getPairing", { code }, { staleTime: Number.POSITIVE_INFINITY })}>
      {(pairing) => (
        <Form label="Connect this machine" submit={() => api.confirmPairing({ code }).then(then)}>
          <Text>
            <b>{visible(pairing.name)}</b> asks to join <b>{team.name}</b> as your machine. Its terminal must show:
          </Text>
          <Text ff="monospace" fz={28} fw={600}>
            {pairing.code}
          </Text>
          <Notice tone="warn">
            Go on only if you have just run the command yourself. The machine will be sent your work and can act in your
            name.
          </Notice>
        </Form>
      )}
    </Loaded>
  );
}
