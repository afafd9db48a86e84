import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { visible } from "@/ui/format.ts";
import classes from "./tickets.module.css";

interface FoldProps {
  name: string;
  gist: string;
  end?: ReactNode;
  startOpen?: boolean;
  children: ReactNode;
}

/** One line that opens. Its body is not rendered until then. */
export function Fold({ name, gist, end, startOpen = false, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(startOpen);
  return (
    <details className={classes.fold} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary data-row>
        <ChevronRight data-tone="quiet" />
        <b>{visible(name)}</b>
        <code>{visible(gist.slice(0, 300))}</code>
        {end}
      </summary>
      {open && <div>{children}</div>}
    </details>
  );
}
