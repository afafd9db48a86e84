import { Group, Kbd, Stack } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { spotlight } from "@mantine/spotlight";
import { useRouter } from "next/navigation";
import { useRef } from "react";
import { useMay } from "@/api/me.ts";
import { openNewRequest } from "@/threads/new-request.tsx";
import { openDialog } from "@/ui/actions.tsx";
import { PLACES } from "./places.ts";

const SEQUENCE_MS = 1500;

const HELP = [
  ["Search and go", "/"],
  ["New request", "c"],
  ["Next row", "j"],
  ["Previous row", "k"],
  ["Open the row", "Enter"],
  ["Write a reply", "r"],
  ["Leave a field", "Esc"],
  ...PLACES.flatMap(({ label, key }) => (key ? [[`Go to ${label}`, "g", key]] : [])),
];

export function openShortcuts(): void {
  openDialog(
    "Keyboard shortcuts",
    <Stack gap={6}>
      {HELP.map(([label, ...keys]) => (
        <Group key={label} gap={4}>
          <span style={{ flex: 1 }}>{label}</span>
          {keys.map((key) => (
            <Kbd key={key}>{key}</Kbd>
          ))}
        </Group>
      ))}
    </Stack>,
    "sm",
  );
}

function moveBy(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")];
  const current = rows.findIndex((row) => row.closest("li")?.contains(document.activeElement));
  rows[current < 0 ? 0 : current + step]?.focus();
}

/** The field of the row in focus, or else the page's own. Never another row's, which answers another Ticket. */
function focusReply(): void {
  const row = document.activeElement?.closest("li");
  const fallback = document.querySelector<HTMLElement>(row ? "textarea:not(li *)" : "textarea");
  (row?.querySelector("textarea") ?? fallback)?.focus();
}

export function useShortcuts(): void {
  const router = useRouter();
  const may = useMay();
  const goingUntil = useRef(0);
  const actions: Record<string, (() => void) | undefined> = {
    "/": spotlight.open,
    "?": openShortcuts,
    c: may("postMessage") ? openNewRequest : undefined,
    j: () => moveBy(1),
    k: () => moveBy(-1),
    r: focusReply,
    g: () => {
      goingUntil.current = Date.now() + SEQUENCE_MS;
    },
  };
  useWindowEvent("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.metaKey || event.ctrlKey || event.altKey || target.closest("[role=dialog], [role=menu], .xterm")) return;
    if (target.matches("input, textarea, select")) {
      if (event.key === "Escape")
        (target.closest("li")?.querySelector<HTMLElement>("[data-row]") ?? target.closest("main"))?.focus({
          preventScroll: true,
        });
      return;
    }
    const going = Date.now() < goingUntil.current;
    goingUntil.current = 0;
    const place = going && PLACES.find(({ key, reads }) => key === event.key && may(reads));
    const action = place ? () => router.push(place.href) : actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
