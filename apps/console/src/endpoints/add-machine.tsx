import type { Endpoint } from "@farhand/protocol/api/index";
import { Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { api } from "@/api/client.ts";
import { useList } from "@/api/hooks.ts";
import { useMe } from "@/api/me.ts";
import { Form } from "@/ui/actions.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Dot } from "@/ui/status.tsx";
import { Copyable } from "@/ui/text.tsx";

const LOOPBACK = /:\/\/(127\.[\d.]+|localhost|\[::1\])[:/]/;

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
  return (
    <Stack gap="xs">
      {LOOPBACK.test(command) && (
        <Notice tone="busy">
          {
            "Only the server's own machine can reach this address. For others, start the server with `HOST` set to its address on your network, or with `FARHAND_URL`."
          }
        </Notice>
      )}
      <Text>Run this on the machine. Its token works once.</Text>
      <Copyable>{command}</Copyable>
      <Text c="dimmed">
        If npm answers EACCES, first run <code>npm config set prefix ~/.local</code>, and put <code>~/.local/bin</code>{" "}
        on your <code>PATH</code>.
      </Text>
      <Text>Then keep the daemon running, now and at every login:</Text>
      <Copyable>farhand service install</Copyable>
      <Loaded of={useList("listEndpoints", { query: { limit: 200 } })}>{(all) => <Arrival endpoints={all} />}</Loaded>
    </Stack>
  );
}

/** Watches for a machine of the Member's that was not there at first. */
function Arrival({ endpoints }: { endpoints: Endpoint[] }): ReactNode {
  const { member } = useMe();
  const [known] = useState(endpoints.map(({ id }) => id));
  const added = endpoints.find(({ id, owner }) => owner.id === member.id && !known.includes(id));
  if (added?.online) return <Notice tone="good">{`${added.name} is connected.`}</Notice>;
  return (
    <span role="status" data-tone="quiet">
      <Dot tone="busy">{added ? `${added.name} is enrolled. Waiting for its daemon` : "Waiting for the machine"}</Dot>
    </span>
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
