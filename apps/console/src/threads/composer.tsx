import { Button, Group, Stack, Textarea } from "@mantine/core";
import { type ReactNode, useRef, useState } from "react";
import { explain } from "@/api/client.ts";
import { useAction } from "@/api/hooks.ts";
import { Notice } from "@/ui/notice.tsx";

export interface Draft {
  body: { text: string };
  idempotencyKey: string;
}

interface ComposerProps {
  /** Names the draft, which outlives a change of page. */
  id: string;
  label: string;
  placeholder?: string;
  button?: string;
  rows?: number;
  focus?: boolean;
  send(draft: Draft): Promise<unknown>;
}

const drafts = new Map<string, string>();

/** Enter sends, and Shift+Enter starts a line. */
export function Composer({ id, label, placeholder, button = "Send", rows = 1, focus, send }: ComposerProps): ReactNode {
  const [text, setText] = useState(drafts.get(id) ?? "");
  const attempt = useRef<Draft>(undefined);
  function change(text: string): void {
    drafts.set(id, text);
    setText(text);
  }
  const action = useAction(
    async () => {
      // The same words again, after a failure, keep their key: the first attempt may have arrived.
      if (attempt.current?.body.text !== text) {
        attempt.current = { body: { text }, idempotencyKey: crypto.getRandomValues(new Uint32Array(4)).join("-") };
      }
      await send(attempt.current);
      attempt.current = undefined;
      // Whatever was typed meanwhile stays.
      const now = drafts.get(id) ?? "";
      change(now.startsWith(text) ? now.slice(text.length) : now);
    },
    { inline: true },
  );
  const submit = (): void => void (text.trim() && !action.isPending && action.mutate());
  return (
    <Stack gap={6}>
      {action.error && <Notice tone="bad">{explain(action.error)}</Notice>}
      <Group gap={6} align="end" wrap="nowrap">
        <Textarea
          flex={1}
          aria-label={label}
          placeholder={placeholder ?? label}
          minRows={rows}
          maxRows={12}
          autoFocus={focus}
          data-autofocus={focus}
          value={text}
          onChange={(event) => change(event.currentTarget.value)}
          onKeyDown={(event) => {
            // With an input method, Enter picks a character. Safari says so only by this code.
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing || event.keyCode === 229)
              return;
            event.preventDefault();
            submit();
          }}
        />
        <Button variant={text.trim() ? "filled" : "default"} loading={action.isPending} onClick={submit}>
          {button}
        </Button>
      </Group>
    </Stack>
  );
}
