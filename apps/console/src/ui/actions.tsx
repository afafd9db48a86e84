import { Button, type ButtonProps, Group, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import type { ReactNode } from "react";
import { explain } from "@/api/client.ts";
import { useAction } from "@/api/hooks.ts";
import { visible } from "./format.ts";
import { Notice } from "./notice.tsx";
import { relabel } from "./refusals.ts";

export function openDialog(title: string, children: ReactNode, size = "md"): void {
  // A stray click must not lose a half-filled form, or a token that is shown once.
  modals.open({ title: visible(title), children, size, closeOnClickOutside: false });
}

export const closeDialog = (): void => modals.closeAll();

interface ActionProps extends ButtonProps {
  run(): Promise<unknown>;
  done?: string;
  /** Asks first, for what cannot be undone. */
  confirm?: { title: string; text: string };
  children: string;
}

/** A button that calls the server, and says so if that fails. */
export function Action({ run, done, confirm, ...button }: ActionProps): ReactNode {
  const action = useAction(run, { done });
  function start(): void {
    if (!confirm) action.mutate();
    else
      modals.openConfirmModal({
        title: visible(confirm.title),
        children: <Text>{visible(confirm.text)}</Text>,
        labels: { confirm: button.children, cancel: "Cancel" },
        confirmProps: { color: "red", variant: "filled" },
        onConfirm: () => action.mutate(),
      });
  }
  return <Button {...button} loading={action.isPending} onClick={start} />;
}

/** A form's fields by name, trimmed. An empty one is undefined. */
export type Fields = (name: string) => string | undefined;

export function fieldsOf(form: HTMLFormElement): Fields {
  const data = new FormData(form);
  return (name) => String(data.get(name) ?? "").trim() || undefined;
}

interface FormProps<Result> {
  /** The button's text. */
  label: string;
  submit(fields: Fields): Promise<Result>;
  done?: string;
  /** Takes the form's place once it has worked. */
  result?(result: Result): ReactNode;
  /** Beside the button. */
  also?: ReactNode;
  children?: ReactNode;
}

const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: "nearest" });

/** If the server refuses, its reason is shown and what was typed stays. */
export function Form<Result>({ label, submit, done, result, also, children }: FormProps<Result>): ReactNode {
  const action = useAction((form: HTMLFormElement) => submit(fieldsOf(form)).catch(relabel(form)), {
    done,
    inline: true,
  });
  if (result && action.isSuccess) return result(action.data);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        action.mutate(event.currentTarget);
      }}
    >
      <Stack gap="sm">
        {children}
        {action.error && (
          <div ref={reveal}>
            <Notice tone="bad">{explain(action.error)}</Notice>
          </div>
        )}
        {/* Whichever button is pressed next, the last refusal is out of date. */}
        <Group gap="xs" onClickCapture={() => action.isError && action.reset()}>
          <Button type="submit" variant="filled" loading={action.isPending}>
            {label}
          </Button>
          {also}
        </Group>
      </Stack>
    </form>
  );
}
