import { recall, recallSpec } from "../../context/recall.ts";
import { searchAs, searchSpec } from "../../context/search.ts";
import { RECALL_TOKENS, routerTool } from "../context.ts";

export const recallTool = routerTool({
  ...recallSpec,
  run: (request, { viewer, session }) =>
    recall(viewer, { ...request, sessionId: session.id, logFrom: session.start, maxTokens: RECALL_TOKENS }),
});

export const searchTool = routerTool({ ...searchSpec, run: ({ query }, { viewer }) => searchAs(viewer, query) });
