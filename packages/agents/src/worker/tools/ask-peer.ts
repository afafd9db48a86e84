import { type A2aSettings, askPeer } from "@farhand/channels/a2a/index";
import { z } from "zod";
import { act, type WorkerContext, type WorkerTool, workerTool } from "../context.ts";
import { choose, describeServices, type NamedService, namedServices } from "../named-services.ts";

/** Offered only to a Team that has a peer to ask. */
export async function askPeerTools(context: WorkerContext): Promise<WorkerTool[]> {
  const askable = async (): Promise<NamedService<A2aSettings>[]> =>
    (await namedServices<A2aSettings>(context, "a2a")).filter(({ settings }) => settings.url);
  const peers = await askable();
  if (peers.length === 0) return [];
  return [
    workerTool({
      name: "ask_peer",
      description:
        "Ask another team's agent for work, or answer its question. It sees only this text, so send nothing " +
        `that it should not know. Its answer comes as an event. Peers: ${describeServices(peers)}`,
      parameters: z.object({ peer: z.string(), text: z.string().trim().min(1).max(20_000) }),
      async run({ peer: name, text }, use) {
        const peer = choose(await askable(), name);
        return act(use, async (c, ticket) => {
          await askPeer(c, ticket, peer, { id: use.callId, text });
          return { text: "Asked.", final: true };
        });
      },
    }),
  ];
}
