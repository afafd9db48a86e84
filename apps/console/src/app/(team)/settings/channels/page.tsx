"use client";

import type { Channel, Source } from "@farhand/protocol/api/index";
import { Button, SimpleGrid } from "@mantine/core";
import { CircleAlert, CircleCheck, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api, explain } from "@/api/client.ts";
import { useApi, useList } from "@/api/hooks.ts";
import { SourceForm } from "@/settings/source-form.tsx";
import { Action, openDialog } from "@/ui/actions.tsx";
import { count, visible } from "@/ui/format.ts";
import { To } from "@/ui/links.tsx";
import { ListOf, Loaded } from "@/ui/loaded.tsx";
import { Column, Page, Section } from "@/ui/page.tsx";
import { Row } from "@/ui/rows.tsx";
import { StatusIcon, Tone } from "@/ui/status.tsx";
import { When } from "@/ui/time.tsx";

function openSource(channel: Channel, source?: Source): void {
  openDialog(source?.name ?? channel.title, <SourceForm channel={channel} source={source} />, "56rem");
}

export default function Channels(): ReactNode {
  const sources = useList("listSources", {});
  return (
    <Page title="Channels">
      <Loaded of={useApi("listChannels", {})}>
        {({ items: channels }) => (
          <Column>
            <Section title="Connected" hint="Where Farhand listens and replies.">
              <ListOf of={sources} label="Sources" boxed empty="Nothing yet. The console and the API work without any.">
                {(source) => (
                  <SourceRow
                    key={source.id}
                    source={source}
                    channel={channels.find(({ kind }) => kind === source.kind)}
                  />
                )}
              </ListOf>
            </Section>
            <Section title="Connect" hint="Each opens a short guide beside its form, and is tested when you save.">
              <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs">
                {channels.map((channel) => (
                  <Button
                    key={channel.kind}
                    h={44}
                    px="xs"
                    justify="start"
                    leftSection={<Plus />}
                    onClick={() => openSource(channel)}
                  >
                    {channel.title}
                  </Button>
                ))}
              </SimpleGrid>
            </Section>
          </Column>
        )}
      </Loaded>
    </Page>
  );
}

function SourceRow({ source, channel }: { source: Source; channel: Channel | undefined }): ReactNode {
  const { id, name, problem, readAt, lastTriggerAt, pendingReplies } = source;
  const test = useApi("checkSource", { id }, { enabled: false });
  const failure = test.error ? explain(test.error) : test.data?.ok === false ? test.data.message : problem;
  return (
    <Row
      title={name}
      lead={
        <StatusIcon
          look={
            failure
              ? { icon: CircleAlert, tone: "bad", label: "Failing" }
              : { icon: CircleCheck, tone: "good", label: "No known problem" }
          }
        />
      }
      detail={
        <>
          {channel?.title ?? source.kind} · {id} ·{" "}
          {lastTriggerAt ? (
            <To href={`/events?source=${id}`}>
              last event <When at={lastTriggerAt} />
            </To>
          ) : (
            "no events yet"
          )}
          {readAt && (
            <>
              {" "}
              · read <When at={readAt} />
            </>
          )}
          {pendingReplies > 0 && ` · ${count(pendingReplies)} to send`}
          <div role="status">
            {failure ? (
              <Tone tone="bad">{visible(failure)}</Tone>
            ) : (
              test.data && <Tone tone="good">{visible(test.data.message)}</Tone>
            )}
          </div>
        </>
      }
    >
      <Button loading={test.isFetching} onClick={() => test.refetch()}>
        Test
      </Button>
      {channel && <Button onClick={() => openSource(channel, source)}>Edit</Button>}
      <Action
        run={() => api.removeSource({ id })}
        confirm={{
          title: `Disconnect ${name}?`,
          text: "Farhand stops listening and replying there. Its Threads and Tickets are kept.",
        }}
      >
        Disconnect
      </Action>
    </Row>
  );
}
