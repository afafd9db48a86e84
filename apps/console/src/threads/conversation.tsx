import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import classes from "./threads.module.css";

/** A reader this near the end is following it. */
const NEAR_PX = 80;

interface ConversationProps {
  /** Changes when something is added at the end. */
  latest: string | number | undefined;
  /** Stays in view at the bottom. */
  foot?: ReactNode;
  children: ReactNode;
}

/** Opens at the end and follows it, unless the reader has scrolled back. */
export function Conversation({ latest, foot, children }: ConversationProps): ReactNode {
  const self = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const beyond = (): number => (self.current?.getBoundingClientRect().bottom ?? 0) - innerHeight;
  // biome-ignore lint/correctness/useExhaustiveDependencies: it reads only a ref
  useEffect(() => {
    const track = (): void => {
      following.current = beyond() < NEAR_PX;
    };
    addEventListener("scroll", track, { passive: true });
    return () => removeEventListener("scroll", track);
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `latest` is the signal
  useLayoutEffect(() => {
    if (following.current) scrollBy(0, Math.max(0, beyond()));
  }, [latest]);
  return (
    <div ref={self} className={classes.conversation}>
      {children}
      <div className={classes.foot}>{foot}</div>
    </div>
  );
}
