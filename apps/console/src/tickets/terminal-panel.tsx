import type { Ticket } from "@farhand/protocol/api/index";
import { Button, Group, Text } from "@mantine/core";
import { SquareTerminal } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { api, explain } from "@/api/client.ts";
import { useApi } from "@/api/hooks.ts";
import { Action } from "@/ui/actions.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { Notice } from "@/ui/notice.tsx";
import { Empty } from "@/ui/page.tsx";
import { Copyable } from "@/ui/text.tsx";
import classes from "./tickets.module.css";

const Terminal = dynamic(() => import("./terminal.tsx").then(({ Terminal }) => Terminal), { ssr: false });

export function TerminalPanel({
  ticket: { id, endpoint, stage },
  shown,
}: {
  ticket: Ticket;
  shown: boolean;
}): ReactNode {
  const [terminal, setTerminal] = useState<string>();
  const [lost, setLost] = useState<Error>();
  function end(error?: Error): void {
    setTerminal(undefined);
    setLost(error);
  }
  const gone = !endpoint || stage === "ended";
  if (!shown && (gone || !terminal)) return null;
  if (gone) {
    return (
      <Empty icon={SquareTerminal} title="No workspace is open">
        A terminal needs an open Ticket that has a machine.
      </Empty>
    );
  }
  return (
    // Only hidden, so that a look at another tab does not end the shell.
    <div className={classes.panel} style={shown ? undefined : { display: "none" }}>
      {terminal ? (
        <>
          <Terminal id={id} terminal={terminal} onEnd={end} />
          <Group justify="space-between">
            <Text c="dimmed">The Worker is not paused. Shift+Tab leaves the terminal.</Text>
            <Button onClick={() => end()}>Close the terminal</Button>
          </Group>
        </>
      ) : (
        <>
          {lost && <Notice tone="bad">{explain(lost)}</Notice>}
          <Offer
            endpoint={endpoint}
            open={() => api.openTerminal({ id }).then((opened) => setTerminal(opened.terminal))}
          />
        </>
      )}
    </div>
  );
}

function Offer({ endpoint, open }: { endpoint: string; open(): Promise<void> }): ReactNode {
  return (
    <Loaded of={useApi("getEndpoint", { id: endpoint })}>
      {({ name, state }) =>
        state?.terminal ? (
          <Empty
            icon={SquareTerminal}
            title={`A shell on ${name}`}
            action={<Action run={open}>Open a terminal</Action>}
          >
            It starts in this Ticket's workspace, and is confined like the Worker's own commands.
          </Empty>
        ) : (
          <Empty
            icon={SquareTerminal}
            title={`${name} does not allow terminals`}
            action={<Copyable>farhand config terminal on</Copyable>}
          >
            Its owner can allow them by running this on the machine.
          </Empty>
        )
      }
    </Loaded>
  );
}
