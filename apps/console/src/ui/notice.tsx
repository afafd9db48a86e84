import { CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "./format.ts";
import classes from "./text.module.css";

const ICONS = { good: CircleCheck, busy: Info, warn: TriangleAlert, bad: TriangleAlert };

export function Notice({ tone, children }: { tone: keyof typeof ICONS; children: ReactNode }): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={classes.notice} data-tone={tone} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div>{typeof children === "string" ? visible(children) : children}</div>
    </div>
  );
}
