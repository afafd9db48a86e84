"use client";

import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useApi } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { Composer, type Draft } from "@/threads/composer.tsx";
import { ThreadView } from "@/threads/thread-view.tsx";
import { usePathId } from "@/ui/address.ts";
import { visible } from "@/ui/format.ts";
import { External } from "@/ui/links.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { Page } from "@/ui/page.tsx";
import { Tone } from "@/ui/status.tsx";

export default function ThreadPage(): ReactNode {
  const id = usePathId();
  const may = useMay();
  const query = useApi("getThread", { id });
  const thread = query.data;
  const send = (draft: Draft): Promise<unknown> => api.postMessage({ ...draft, body: { ...draft.body, thread: id } });
  return (
    <Page
      lead={<Tone tone="quiet">{id}</Tone>}
      title={thread?.title || thread?.label || "Thread"}
      actions={thread?.url && <External href={thread.url}>{visible(thread.label)}</External>}
    >
      <Loaded of={query}>
        {(thread) => (
          <ThreadView
            thread={thread}
            composer={
              thread.channel === "api" && may("postMessage") && <Composer id={id} label="Reply" rows={2} send={send} />
            }
          />
        )}
      </Loaded>
    </Page>
  );
}
