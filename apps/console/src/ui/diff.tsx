import { Stack } from "@mantine/core";
import { createPatch, OMIT_HEADERS } from "diff";
import { type ReactNode, useMemo, useState } from "react";
import { type DiffFile, diffFiles } from "./diff-lines.ts";
import { visible } from "./format.ts";
import { Tone } from "./status.tsx";
import classes from "./text.module.css";

/** Files start closed once this many lines are on the page. */
const OPEN_LINES = 1500;

export function Diff({ patch, name }: { patch: string; name?: string }): ReactNode {
  const files = useMemo(() => diffFiles(patch, name), [patch, name]);
  let lines = 0;
  return (
    <Stack gap="xs">
      {files.map((file, index) => {
        lines += file.lines.length;
        // biome-ignore lint/suspicious/noArrayIndexKey: two repositories may change the same path
        return <ChangedFile key={index} file={file} startOpen={lines <= OPEN_LINES} />;
      })}
    </Stack>
  );
}

/** Past this many changed lines, finding the shortest diff could freeze the page. */
const MAX_EDITS = 1000;

export function TextDiff({ name, before, after }: { name: string; before: string; after: string }): ReactNode {
  const [from, to] = [before && `${before}\n`, after && `${after}\n`];
  const patch =
    createPatch("", from, to, "", "", { context: 2, headerOptions: OMIT_HEADERS, maxEditLength: MAX_EDITS }) ??
    `@@ -1 +1 @@\n${from.replace(/[^\n]*\n/g, "-$&")}${to.replace(/[^\n]*\n/g, "+$&")}`;
  return <Diff name={name} patch={patch} />;
}

function ChangedFile({ file, startOpen }: { file: DiffFile; startOpen: boolean }): ReactNode {
  const [open, setOpen] = useState(startOpen);
  const total = (sign: string): number => file.lines.filter((line) => line.sign === sign).length;
  return (
    <details className={classes.file} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>{visible(file.name)}</code> <Tone tone="good">+{total("+")}</Tone> <Tone tone="bad">−{total("-")}</Tone>
      </summary>
      {open &&
        file.lines.map((line, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has no other identity
          <div key={index} className={classes.line} data-sign={line.sign}>
            <span>{line.before}</span>
            <span>{line.after}</span>
            <span>{visible(line.text)}</span>
          </div>
        ))}
    </details>
  );
}
