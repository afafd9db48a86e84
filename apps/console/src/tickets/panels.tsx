import type { Job, TicketDetail } from "@farhand/protocol/api/index";
import { Button } from "@mantine/core";
import { FileDiff, MonitorOff, SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { useApi, useList } from "@/api/hooks.ts";
import { Conversation } from "@/threads/conversation.tsx";
import { Messages } from "@/threads/messages.tsx";
import { Diff } from "@/ui/diff.tsx";
import { ListOf, Loaded, More } from "@/ui/loaded.tsx";
import { Empty } from "@/ui/page.tsx";
import { Tone } from "@/ui/status.tsx";
import { Output } from "@/ui/text.tsx";
import { When } from "@/ui/time.tsx";
import { Fold } from "./fold.tsx";
import classes from "./tickets.module.css";

export function Timeline({ ticket, foot }: { ticket: TicketDetail; foot: ReactNode }): ReactNode {
  const list = useList("getTimeline", { id: ticket.id });
  return (
    <Loaded of={list}>
      {(messages) => (
        <Conversation latest={messages[0]?.id} foot={foot}>
          <More of={list} label="Show earlier" />
          <Messages messages={messages.toReversed()} threads={ticket.threads} />
        </Conversation>
      )}
    </Loaded>
  );
}

/** Each reading is a Call on someone's machine, so it is not repeated at every step of the Worker. */
export function Changes({ id }: { id: string }): ReactNode {
  const query = useApi("getDiff", { id });
  const again = (
    <Button onClick={() => query.refetch()} loading={query.isFetching} style={{ alignSelf: "end" }}>
      Read again
    </Button>
  );
  return (
    <Loaded of={query}>
      {({ diff, problem }) => {
        if (diff === null) {
          return (
            <Empty icon={MonitorOff} title="The changes cannot be read now" action={<div>{again}</div>}>
              {problem}
            </Empty>
          );
        }
        if (!diff.trim()) return <Empty icon={FileDiff} title="Nothing has changed" action={<div>{again}</div>} />;
        return (
          <div className={classes.panel}>
            <Diff patch={diff} />
            {again}
          </div>
        );
      }}
    </Loaded>
  );
}

function JobState({ job: { running, exitCode, createdAt, finishedAt } }: { job: Job }): ReactNode {
  return (
    <Tone tone={running ? "busy" : exitCode ? "bad" : "quiet"}>
      {running ? "running, started" : exitCode ? `exit code ${exitCode},` : "ended"}{" "}
      <When at={finishedAt ?? createdAt} />
    </Tone>
  );
}

export function Jobs({ id }: { id: string }): ReactNode {
  const empty = (
    <Empty icon={SquareTerminal} title="No jobs">
      A command that runs for more than five seconds goes on in the background, and is listed here.
    </Empty>
  );
  return (
    <div className={classes.panel}>
      <ListOf of={useList("listJobs", { id })} label="Jobs" empty={empty}>
        {(job, index) => (
          <li key={job.id}>
            <Fold name="Job" gist={job.command} end={<JobState job={job} />} startOpen={index === 0}>
              <Output exact>{job.command}</Output>
              {job.output && <Output>{job.output}</Output>}
            </Fold>
          </li>
        )}
      </ListOf>
    </div>
  );
}
