import { useWindowEvent } from "@mantine/hooks";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import classes from "./threads.module.css";

/** A reader this near the end is following it. */
const NEAR_PX = 80;

interface ConversationProps {
  /** These change when something is added at the start, and at the end. */
  earliest?: string | number;
  latest: string | number | undefined;
  /** Stays in view at the bottom. */
  foot?: ReactNode;
  children: ReactNode;
}

/** Opens at the end and follows it, unless the reader has scrolled back. Earlier pages load without moving the view. */
export function Conversation({ earliest, latest, foot, children }: ConversationProps): ReactNode {
  const self = useRef<HTMLDivElement>(null);
  /** How much was below the window when the reader last did something. */
  const place = useRef(0);
  const below = (): number => (self.current?.getBoundingClientRect().bottom ?? 0) - innerHeight;
  const mark = (): void => {
    place.current = Math.max(0, below());
  };
  useWindowEvent("scroll", mark, { passive: true });
  useWindowEvent("click", mark, { capture: true });
  // biome-ignore lint/correctness/useExhaustiveDependencies: `earliest` is the signal
  useLayoutEffect(() => void scrollBy(0, below() - place.current), [earliest]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `latest` is the signal
  useLayoutEffect(() => {
    if (place.current < NEAR_PX) scrollBy(0, Math.max(0, below()));
  }, [latest]);
  return (
    <div ref={self} className={classes.conversation}>
      {children}
      <div className={classes.foot}>{foot}</div>
    </div>
  );
}
