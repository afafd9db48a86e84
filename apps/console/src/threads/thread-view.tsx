import type { Thread } from "@farhand/protocol/api/index";
import { Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useApi } from "@/api/hooks.ts";
import { HoldNotice } from "@/health/hold-notice.tsx";
import { ModelNotice } from "@/settings/model-notice.tsx";
import { TicketRow } from "@/tickets/ticket-row.tsx";
import { Loaded, More } from "@/ui/loaded.tsx";
import { Rows } from "@/ui/rows.tsx";
import { Dot } from "@/ui/status.tsx";
import { Conversation } from "./conversation.tsx";
import { Messages } from "./messages.tsx";

const TICKETS_SHOWN = 4;

/** A Thread's messages, with the Tickets that it last spoke of beside the field for the next one. */
export function ThreadView({
  thread,
  composer,
  empty,
}: {
  thread: Thread | null;
  composer: ReactNode;
  empty?: ReactNode;
}): ReactNode {
  const messages = thread?.messages ?? [];
  const tickets = [...new Set(messages.flatMap(({ ticket }) => ticket ?? []))].slice(-TICKETS_SHOWN);
  return (
    <Conversation
      latest={`${messages.at(-1)?.id} ${thread?.thinking}`}
      foot={
        <Stack gap="xs">
          {thread?.thinking && (
            <span role="status" data-tone="quiet">
              <Dot tone="busy">Farhand is reading this</Dot>
            </span>
          )}
          <ModelNotice />
          <HoldNotice />
          {tickets.length > 0 && (
            <Rows label="Tickets" boxed>
              {tickets.map((id) => (
                <LiveTicket key={id} id={id} />
              ))}
            </Rows>
          )}
          {composer}
        </Stack>
      }
    >
      {thread ? <WithEarlier thread={thread} /> : empty}
    </Conversation>
  );
}

function LiveTicket({ id }: { id: string }): ReactNode {
  const ticket = useApi("getTicket", { id }).data;
  return ticket ? <TicketRow ticket={ticket} brief /> : <li style={{ height: 38 }} />;
}

function WithEarlier({ thread }: { thread: Thread }): ReactNode {
  const [earlier, setEarlier] = useState(false);
  return (
    <Stack>
      {thread.next &&
        (earlier ? (
          <Earlier id={thread.id} cursor={thread.next} />
        ) : (
          <More of={{ more: () => setEarlier(true), loadingMore: false }} label="Show earlier" />
        ))}
      <Messages messages={thread.messages} />
    </Stack>
  );
}

function Earlier({ id, cursor }: { id: string; cursor: string }): ReactNode {
  return <Loaded of={useApi("getThread", { id, query: { cursor } })}>{(page) => <WithEarlier thread={page} />}</Loaded>;
}
