import type { TranscriptEntry } from "@farhand/protocol/api/index";
import { ScrollText } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Conversation } from "@/threads/conversation.tsx";
import { TextDiff } from "@/ui/diff.tsx";
import { pairs } from "@/ui/format.ts";
import { Loaded, More } from "@/ui/loaded.tsx";
import { Markdown } from "@/ui/markdown.tsx";
import { Empty } from "@/ui/page.tsx";
import { Tone } from "@/ui/status.tsx";
import { Output } from "@/ui/text.tsx";
import { When } from "@/ui/time.tsx";
import { Fold } from "./fold.tsx";
import classes from "./tickets.module.css";
import { useTranscript } from "./transcript-log.ts";

const NAMES = { input: "Input", summary: "Summary of earlier steps", result: "Result" };

export function Transcript({ id, foot }: { id: string; foot: ReactNode }): ReactNode {
  const log = useTranscript(id);
  return (
    <Loaded of={log}>
      {(entries) => {
        const results = new Map(entries.map((entry) => [entry.call, entry]));
        const calls = new Set(entries.flatMap((entry) => entry.calls.map((call) => call.id)));
        return (
          <Conversation earliest={entries[0]?.position} latest={entries.at(-1)?.position} foot={foot}>
            {entries.length === 0 && <Empty icon={ScrollText} title="The Worker has not started" />}
            <More of={log} label="Show earlier steps" />
            <ol aria-label="Transcript" className={classes.steps}>
              {entries.flatMap((entry) => [
                // A result is shown with its call, unless that is on an earlier page.
                !calls.has(entry.call ?? "") && <Entry key={entry.position} entry={entry} />,
                ...entry.calls.map((call) => <Step key={call.id} call={call} result={results.get(call.id)} />),
              ])}
            </ol>
          </Conversation>
        );
      }}
    </Loaded>
  );
}

const Entry = memo(function Entry({ entry: { kind, text, createdAt } }: { entry: TranscriptEntry }): ReactNode {
  if (!text) return null;
  return kind === "answer" ? (
    <li className={classes.thought}>
      <Markdown>{text}</Markdown>
    </li>
  ) : (
    <li>
      <Fold
        name={NAMES[kind]}
        gist={text
          .slice(0, 2000)
          .replace(/<[^<>]*>/g, " ")
          .trim()}
        end={<Ago at={createdAt} />}
      >
        <Output>{text}</Output>
      </Fold>
    </li>
  );
});

function Ago({ at }: { at: string }): ReactNode {
  return (
    <Tone tone="quiet">
      <When at={at} bare />
    </Tone>
  );
}

function argumentsOf(json: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(json) };
  } catch {
    return { arguments: json };
  }
}

interface StepProps {
  call: TranscriptEntry["calls"][number];
  result: TranscriptEntry | undefined;
}

const Step = memo(function Step({ call, result }: StepProps): ReactNode {
  const given = argumentsOf(call.arguments);
  const gist =
    given.command ?? given.path ?? given.text ?? Object.values(given).find((value) => typeof value === "string");
  const failure =
    result && (/\[(exit code \d+)\]\s*$/.exec(result.text.slice(-40))?.[1] ?? (result.isError && "error"));
  return (
    <li>
      <Fold
        name={call.name}
        gist={typeof gist === "string" ? gist : ""}
        end={
          <>
            {failure && <Tone tone="bad">{failure}</Tone>}
            {result ? <Ago at={result.createdAt} /> : <Tone tone="busy">no result yet</Tone>}
          </>
        }
      >
        <Arguments given={given} />
        {result?.text && <Output>{result.text}</Output>}
      </Fold>
    </li>
  );
});

function Arguments({ given }: { given: Record<string, unknown> }): ReactNode {
  const { path, old_text: before, new_text: after } = given;
  if (typeof before === "string" && typeof after === "string") {
    return <TextDiff name={String(path)} before={before} after={after} />;
  }
  return <Output exact>{pairs(given).join("\n")}</Output>;
}
