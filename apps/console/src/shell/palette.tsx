import { useDebouncedValue } from "@mantine/hooks";
import { Spotlight, type SpotlightActionData } from "@mantine/spotlight";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useApi } from "@/api/hooks.ts";
import { useMay } from "@/api/me.ts";
import { visible } from "@/ui/format.ts";
import { lookOf, StatusIcon } from "@/ui/status.tsx";
import { PLACES } from "./places.ts";

/** Finds a page by its name, or a Ticket by its id or words. */
export function Palette(): ReactNode {
  const router = useRouter();
  const may = useMay();
  const [typed, setTyped] = useState("");
  const words = typed.trim().toLowerCase();
  const [q] = useDebouncedValue(words, 120);
  const found = useApi("listTickets", { query: { q, limit: 8 } }, { enabled: q !== "" }).data?.items ?? [];

  const actions: SpotlightActionData[] = [
    ...PLACES.filter(({ label, reads }) => may(reads) && label.toLowerCase().includes(words)).map(
      ({ label, href, icon: Icon }) => ({ id: href, label, leftSection: <Icon /> }),
    ),
    // Enter must not open what an earlier search found.
    ...(q === words ? found : []).map((ticket) => ({
      id: `/tickets/${ticket.id}`,
      label: `${ticket.id} ${visible(ticket.title)}`,
      leftSection: <StatusIcon look={lookOf(ticket)} />,
    })),
  ].map((action) => ({ ...action, onClick: () => router.push(action.id) }));

  return (
    <Spotlight
      // The server has matched the Tickets, by more than their titles.
      filter={(_, all) => all}
      actions={actions}
      query={typed}
      onQueryChange={setTyped}
      nothingFound="Nothing found"
      overlayProps={{ blur: 0 }}
      attributes={{ content: { "aria-label": "Search" } }}
      searchProps={{
        size: "md",
        maxLength: 200,
        leftSection: <Search />,
        placeholder: "Find a Ticket or a page",
        "aria-label": "Find a Ticket or a page",
        // The library selects nothing when results arrive after the last keystroke.
        onKeyDown: ({ key, currentTarget }) => {
          const dialog = currentTarget.closest("[role=dialog]");
          if (key === "Enter" && !dialog?.querySelector("[data-selected]")) {
            dialog?.querySelector<HTMLElement>("[data-action]")?.click();
          }
        },
      }}
    />
  );
}
