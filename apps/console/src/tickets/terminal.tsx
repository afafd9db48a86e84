import "@xterm/xterm/css/xterm.css";
import { FitAddon } from "@xterm/addon-fit";
import { Terminal as Screen } from "@xterm/xterm";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { api } from "@/api/client.ts";
import classes from "./tickets.module.css";

/** Each reading is a Call on the machine, so a quiet terminal is read less and less often. */
const BUSY_MS = 30;
const QUIET_MS = 2000;
const MOST_TYPED = 10_000;

interface TerminalProps {
  id: string;
  terminal: string;
  onEnd(error?: Error): void;
}

export function Terminal({ id, terminal, onEnd }: TerminalProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const end = useEffectEvent(onEnd);
  useEffect(() => {
    if (!frame.current) return;
    const screen = new Screen({
      fontSize: 12,
      fontFamily: getComputedStyle(frame.current).fontFamily,
      theme: { background: "#101114" },
      minimumContrastRatio: 4.5,
      // Output may be a stranger's, so its links do nothing.
      linkHandler: { activate: () => {} },
    });
    const fit = new FitAddon();
    screen.loadAddon(fit);
    screen.open(frame.current);
    fit.fit();
    screen.focus();
    // Tab belongs to the shell, so Shift+Tab is the keyboard's way out.
    screen.attachCustomKeyEventHandler(({ key, shiftKey }) => !(key === "Tab" && shiftKey));

    let typed = ` stty cols ${screen.cols} rows ${screen.rows}; printf '\\033c'\r`;
    let wake = (): void => {};
    let open = true;
    screen.onData((text) => {
      typed += text;
      wake();
    });

    /** One request at a time, which keeps keys in order. A failed one is not repeated: its keys may have arrived. */
    async function converse(): Promise<void> {
      let offset = 0;
      let rest = BUSY_MS;
      while (open) {
        const text = typed.slice(0, MOST_TYPED).replace(/[\ud800-\udbff]$/, "");
        typed = typed.slice(text.length);
        const answer = await api.exchangeTerminal({ id, terminal, body: { text, offset } });
        if (!open) return;
        screen.write(answer.text);
        if (answer.ended) return end();
        offset = answer.offset;
        rest = text || answer.text ? BUSY_MS : Math.min(rest * 2, QUIET_MS);
        if (typed) continue;
        await new Promise<void>((resolve) => {
          wake = resolve;
          setTimeout(resolve, rest);
        });
      }
    }
    converse().catch((error) => open && end(error));

    // If this does not arrive, the shell ends as any job does.
    const close = (): void => void api.closeTerminal({ id, terminal }).catch(() => {});
    addEventListener("pagehide", close);
    return () => {
      open = false;
      removeEventListener("pagehide", close);
      close();
      screen.dispose();
    };
  }, [id, terminal]);
  return (
    <div className={classes.terminal}>
      <div ref={frame} />
    </div>
  );
}
