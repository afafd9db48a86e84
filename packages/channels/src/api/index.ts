import { API_SOURCE } from "@farhand/engine";
import { z } from "zod";
import type { Channel } from "../channel.ts";

/** The console and the HTTP API. Their readers see the Outbox itself, so there is nothing to send. */
export const api: Channel<Record<string, never>> = {
  kind: API_SOURCE.kind,
  title: API_SOURCE.name,
  settings: z.object({}),
  guide: () => "Every Team has this. It needs no set-up.",
  connect: () => ({ send: async () => undefined, check: async () => "Messages are accepted." }),
};
