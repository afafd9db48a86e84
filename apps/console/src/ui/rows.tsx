import type { ReactNode } from "react";
import { visible } from "./format.ts";
import { Link } from "./links.tsx";
import classes from "./page.module.css";

export function Rows({ label, boxed, children }: { label: string; boxed?: boolean; children: ReactNode }): ReactNode {
  return (
    <ul aria-label={label} className={classes.rows} data-boxed={boxed}>
      {children}
    </ul>
  );
}

interface RowProps {
  title: string;
  /** Makes the whole row a link, which `j` and `k` move to. */
  href?: string;
  /** Shows all of a long title. */
  wrap?: boolean;
  lead?: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}

export function Row({ title, href, wrap, lead, detail, children }: RowProps): ReactNode {
  return (
    <li className={classes.row}>
      {lead}
      <div className={classes.main}>
        {href ? (
          <Link href={href} className={classes.title} data-wrap={wrap} data-row>
            {visible(title)}
          </Link>
        ) : (
          <span className={classes.title} data-wrap={wrap}>
            {visible(title)}
          </span>
        )}
        {detail && <div className={classes.detail}>{detail}</div>}
      </div>
      <div className={classes.end}>{children}</div>
    </li>
  );
}

interface CellProps {
  width?: number;
  /** For an id, which must never be cut. */
  minWidth?: number;
  /** Shown on wide screens only. */
  wide?: boolean;
  end?: boolean;
  children: ReactNode;
}

export function Cell({ width, minWidth, wide, end, children }: CellProps): ReactNode {
  return (
    <span
      className={classes.cell}
      data-wide={wide || undefined}
      style={{ width, minWidth, textAlign: end ? "right" : undefined }}
    >
      {children}
    </span>
  );
}
