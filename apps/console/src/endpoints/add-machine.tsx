import { Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { api } from "@/api/client.ts";
import { useAll } from "@/api/hooks.ts";
import { useMe } from "@/api/me.ts";
import { Form } from "@/ui/actions.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Dot } from "@/ui/status.tsx";
import { Copyable } from "@/ui/text.tsx";

export function AddMachine(): ReactNode {
  return (
    <Form
      label="Show the command"
      submit={() => api.createEnrollment()}
      result={({ command }) => <Enrolment command={command} />}
    >
      <Text>
        One command installs the daemon and enrols the machine as yours. It dials out, so it needs no open port.
      </Text>
    </Form>
  );
}

export function Enrolment({ command }: { command: string }): ReactNode {
  const { member } = useMe();
  const mine = useAll("listEndpoints").filter(({ owner }) => owner.id === member.id);
  const [known] = useState(mine.map(({ id }) => id));
  const added = mine.find(({ id }) => !known.includes(id));
  return (
    <Stack gap="xs">
      <Text>Run this on the machine. Its token works once.</Text>
      <Copyable>{command}</Copyable>
      <Text>Then keep the daemon running, now and at every login:</Text>
      <Copyable>farhand service install</Copyable>
      {added?.online ? (
        <Notice tone="good">{`${added.name} is connected.`}</Notice>
      ) : (
        <span role="status" data-tone="quiet">
          <Dot tone="busy">
            {added ? `${added.name} is enrolled. Waiting for its daemon` : "Waiting for the machine"}
          </Dot>
        </span>
      )}
    </Stack>
  );
}

export function ShareHelp(): ReactNode {
  return (
    <Stack gap="xs">
      <Text>Run this in a checkout. Farhand works in clones of it, and never changes your working tree.</Text>
      <Copyable>farhand share .</Copyable>
      <Text c="dimmed">
        Where <code>npm start</code> runs Farhand, it is <code>npm run farhand -- share DIR</code>.
      </Text>
    </Stack>
  );
}
