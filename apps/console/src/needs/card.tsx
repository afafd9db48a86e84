import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import { visible } from "@/ui/format.ts";
import { Link, pageOf } from "@/ui/links.tsx";
import { type Look, Tone } from "@/ui/status.tsx";
import { When } from "@/ui/time.tsx";
import classes from "./needs.module.css";

interface CardProps {
  /** A Ticket's or a Trigger's. */
  id: string;
  title: string;
  look: Look;
  since: string;
  answer: ReactNode;
  children: ReactNode;
}

export function Card({ id, title, look, since, answer, children }: CardProps): ReactNode {
  return (
    <li className={classes.need}>
      <look.icon data-tone={look.tone} />
      <div className={classes.head}>
        <Link href={pageOf(id) ?? "/"} data-row>
          {visible(title)}
        </Link>
        <Tone tone={look.tone}>{look.label}</Tone>
        <Tone tone="quiet">
          {id} · <When at={since} bare />
        </Tone>
      </div>
      {children}
      {answer && <Group gap={6}>{answer}</Group>}
    </li>
  );
}
