"use client";

import { type Schedule, ScheduleKind } from "@farhand/protocol/api/schedules";
import { Button, NativeSelect, Text, Textarea, TextInput } from "@mantine/core";
import cronstrue from "cronstrue";
import { CalendarClock, CirclePause, Clock } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/api/client.ts";
import { useList } from "@/api/hooks.ts";
import { useMay, useMayChange } from "@/api/me.ts";
import { Action, closeDialog, Form, openDialog } from "@/ui/actions.tsx";
import { sentence, visible } from "@/ui/format.ts";
import { Ref } from "@/ui/links.tsx";
import { ListOf } from "@/ui/loaded.tsx";
import { Empty, Page } from "@/ui/page.tsx";
import { Cell, Row } from "@/ui/rows.tsx";
import { type Look, StatusIcon, Tone } from "@/ui/status.tsx";
import { browserZone, When } from "@/ui/time.tsx";

const STATES: Record<Schedule["state"], Look> = {
  active: { icon: CalendarClock, tone: "quiet", label: "Active" },
  waiting: { icon: Clock, tone: "warn", label: "Waiting" },
  paused: { icon: CirclePause, tone: "bad", label: "Paused" },
};
const KINDS = [
  { value: "work", label: "Work, as a Ticket each time" },
  { value: "reminder", label: "A reminder" },
  { value: "summary", label: "A summary of the Team's Tickets" },
];

function inWords(cron: string, timeZone: string): string | undefined {
  try {
    return `${cronstrue.toString(cron)} (${timeZone})`;
  } catch {
    return undefined;
  }
}

export default function Schedules(): ReactNode {
  const writes = useMay()("createSchedule");
  const mayChange = useMayChange();
  const empty = (
    <Empty icon={CalendarClock} title="Nothing is scheduled">
      Ask in any channel: “every Monday at nine, update the dependencies”.
    </Empty>
  );
  return (
    <Page
      title="Schedules"
      actions={writes && <Button onClick={() => openDialog("New schedule", <NewSchedule />)}>New schedule</Button>}
    >
      <ListOf of={useList("listSchedules", {})} label="Schedules" empty={empty}>
        {({ id, kind, text, cron, timeZone, nextAt, state, problem, creator, thread, ticket }) => (
          <Row
            key={id}
            wrap
            href={`/threads/${thread}`}
            title={text || sentence(kind)}
            lead={<StatusIcon look={STATES[state]} />}
            detail={
              <>
                {sentence(kind)} · {cron ? (inWords(cron, timeZone) ?? cron) : "once"} · {creator.name}{" "}
                {problem && <Tone tone={STATES[state].tone}>· {visible(problem)}</Tone>}
              </>
            }
          >
            {ticket && (
              <Cell>
                <Ref id={ticket} />
              </Cell>
            )}
            {nextAt && state !== "paused" && (
              <Cell>
                next <When at={nextAt} />
              </Cell>
            )}
            {writes && mayChange(creator) && state === "paused" && (
              <Action run={() => api.resumeSchedule({ id })}>Resume</Action>
            )}
            {writes && mayChange(creator) && (
              <Action
                run={() => api.cancelSchedule({ id })}
                confirm={{ title: "Delete this schedule?", text: "It will not run again." }}
              >
                Delete
              </Action>
            )}
          </Row>
        )}
      </ListOf>
    </Page>
  );
}

function NewSchedule(): ReactNode {
  const [cron, setCron] = useState("0 9 * * 1-5");
  const timeZone = browserZone();
  return (
    <Form
      label="Add"
      submit={(field) =>
        api
          .createSchedule({ body: { kind: ScheduleKind.parse(field("kind")), text: field("text"), cron, timeZone } })
          .then(closeDialog)
      }
    >
      <NativeSelect name="kind" label="Kind" data={KINDS} data-autofocus />
      <Textarea name="text" label="What to do or say" minRows={2} />
      <TextInput
        name="cron"
        label="When, as cron"
        value={cron}
        onChange={(event) => setCron(event.currentTarget.value)}
        required
      />
      <Text c="dimmed">{inWords(cron, timeZone) ?? "Five fields: minute, hour, day, month and weekday."}</Text>
    </Form>
  );
}
