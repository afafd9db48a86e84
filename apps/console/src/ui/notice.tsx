import { CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./text.module.css";
import { withCode } from "./text.tsx";

const ICONS = { good: CircleCheck, busy: Info, warn: TriangleAlert, bad: TriangleAlert };

export function Notice({ tone, children }: { tone: keyof typeof ICONS; children: ReactNode }): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={classes.notice} data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div>{typeof children === "string" ? withCode(children) : children}</div>
    </div>
  );
}
