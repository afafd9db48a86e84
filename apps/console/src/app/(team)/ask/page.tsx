"use client";

import { Lock, MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useApi } from "@/api/hooks.ts";
import { Composer } from "@/threads/composer.tsx";
import { ThreadView } from "@/threads/thread-view.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { Empty, Page } from "@/ui/page.tsx";
import { Status } from "@/ui/status.tsx";

export default function Ask(): ReactNode {
  return (
    <Page title="Ask" actions={<Status look={{ icon: Lock, tone: "quiet", label: "Private to you" }} />}>
      <Loaded of={useApi("getChat", {})}>
        {({ thread }) => (
          <ThreadView
            thread={thread}
            composer={<Composer id="chat" label="Message Farhand" rows={2} focus send={api.postChat} />}
            empty={
              <Empty icon={MessageSquare} title="Ask for anything">
                One chat is enough: each piece of work becomes its own Ticket. Farhand comes back with a result, a
                question or a failure.
              </Empty>
            }
          />
        )}
      </Loaded>
    </Page>
  );
}
