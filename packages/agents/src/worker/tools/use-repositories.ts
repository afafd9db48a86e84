import { chooseRepositories } from "@farhand/engine";
import { z } from "zod";
import { act, workerTool } from "../context.ts";

export const useRepositoriesTool = workerTool({
  name: "use_repositories",
  description: "Choose what to work in, once, if the Ticket names no repository.",
  parameters: z.object({ repositories: z.array(z.string()).min(1).max(8) }),
  run: ({ repositories }, use) =>
    act(use, async (c, { id }) => `Using ${(await chooseRepositories(c, id, repositories)).repositories.join(", ")}.`),
});
