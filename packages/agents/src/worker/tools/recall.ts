import { recall, recallSpec } from "../../context/recall.ts";
import { searchAs, searchSpec } from "../../context/search.ts";
import { type Viewer, workerViewer } from "../../context/viewer.ts";
import { noteAudience, noteUntrusted, refreshTicket, type WorkerUse, workerTool } from "../context.ts";

async function view(use: WorkerUse, read: (viewer: Viewer) => Promise<string>): Promise<string> {
  const viewer = await workerViewer(use.store.db, await refreshTicket(use));
  const text = await read(viewer);
  if (viewer.sawUntrusted) await noteUntrusted(use);
  await noteAudience(use, viewer.audience);
  return text;
}

export const recallTool = workerTool({
  ...recallSpec,
  run: (request, use) =>
    view(use, (viewer) =>
      recall(viewer, {
        ...request,
        sessionId: use.session.id,
        logFrom: use.session.kind === "worker" ? use.work.ticket.logFrom : 0,
        maxTokens: use.work.maxResultTokens,
      }),
    ),
});

export const searchTool = workerTool({
  ...searchSpec,
  run: ({ query }, use) => view(use, (viewer) => searchAs(viewer, query)),
});
