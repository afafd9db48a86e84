import { ActionIcon, CopyButton } from "@mantine/core";
import { Check, Copy } from "lucide-react";
import type { ReactNode } from "react";
import { output, visible } from "./format.ts";
import classes from "./text.module.css";

/** Others' text, as they typed it. */
export function Plain({ children }: { children: string }): ReactNode {
  return <div className={classes.plain}>{visible(children)}</div>;
}

/** The server's own sentences, which put commands between backticks. */
export function withCode(text: string): ReactNode {
  const parts = visible(text).split(/`([^`\n]+)`/);
  // biome-ignore lint/suspicious/noArrayIndexKey: a part has no other identity
  return parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}

/** Colours are dropped from output. A command is `exact`: an escape could hide a part of it that still ran. */
export function Output({ children, exact }: { children: string; exact?: boolean }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <pre className={classes.output} tabIndex={0}>
      {exact ? visible(children) : output(children)}
    </pre>
  );
}

/** A command, link or token to copy. What is copied is exactly what is shown. */
export function Copyable({ children, what = "command" }: { children: string; what?: string }): ReactNode {
  const text = visible(children);
  return (
    <div className={classes.command}>
      <code>{text}</code>
      <CopyButton value={text}>
        {({ copied, copy }) => (
          <ActionIcon onClick={copy} aria-label={copied ? "Copied" : `Copy ${what}`}>
            {copied ? <Check /> : <Copy />}
          </ActionIcon>
        )}
      </CopyButton>
    </div>
  );
}
