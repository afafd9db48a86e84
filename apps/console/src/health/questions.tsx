import type { WatchdogQuestion } from "@farhand/protocol/api/health";
import { Stack, Text } from "@mantine/core";
import { MessageCircleQuestionMark } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client.ts";
import { useList } from "@/api/hooks.ts";
import classes from "@/needs/needs.module.css";
import { Composer } from "@/threads/composer.tsx";
import { Action } from "@/ui/actions.tsx";
import { TextDiff } from "@/ui/diff.tsx";
import { To } from "@/ui/links.tsx";
import { Loaded, More } from "@/ui/loaded.tsx";
import { Section } from "@/ui/page.tsx";
import { Dot } from "@/ui/status.tsx";
import { Plain } from "@/ui/text.tsx";
import { When } from "@/ui/time.tsx";

export function Questions(): ReactNode {
  const list = useList("listQuestions", { query: { limit: 10 } });
  return (
    <Section
      title="Ask the Watchdog"
      hint="Why something failed, or for a change to a rule or a prompt. It changes nothing until you approve."
    >
      <Composer id="watchdog" label="Your question" send={api.askWatchdog} />
      <Loaded of={list}>
        {(questions) => (
          <ul className={classes.needs}>
            {questions.map((question) => (
              <Question key={question.id} question={question} />
            ))}
          </ul>
        )}
      </Loaded>
      <More of={list} />
    </Section>
  );
}

function Question({
  question: { id, asker, text, answer, change, createdAt },
}: {
  question: WatchdogQuestion;
}): ReactNode {
  return (
    <li className={classes.need}>
      <MessageCircleQuestionMark data-tone="quiet" />
      <Stack gap={0} fw={500}>
        <Plain>{text}</Plain>
        <Text c="dimmed">
          {asker?.name} · <When at={createdAt} />
        </Text>
      </Stack>
      {answer === null ? <Dot tone="busy">Waiting for the Watchdog</Dot> : <Plain>{answer}</Plain>}
      {change && (
        <>
          <TextDiff name={change.title} before={change.before} after={change.after} />
          <div>
            {change.version === null ? (
              <Action variant="filled" run={() => api.approveChange({ id })}>
                Approve
              </Action>
            ) : (
              <To href="/settings/policy?tab=history">Saved as version {change.version} of the Policy</To>
            )}
          </div>
        </>
      )}
    </li>
  );
}
