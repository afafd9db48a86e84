import { getTrigger } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { workerViewer } from "../../context/viewer.ts";
import { Id } from "../../router/context.ts";
import { noteUntrusted, refreshTicket, workerTool } from "../context.ts";
import { onMachine } from "../machine.ts";

/** Twice base64, in the Call and in its signature, must still fit a frame. */
const MAX_BYTES = 8_000_000;

export const saveAttachmentTool = workerTool({
  name: "save_attachment",
  description: "Write a message's attachment into the workspace.",
  parameters: z.object({ attachment: Id, path: z.string().min(1) }),
  async run({ attachment, path }, use) {
    const viewer = await workerViewer(use.store.db, await refreshTicket(use));
    const files = viewer.db.selectFrom("attachments").selectAll().where("teamId", "=", viewer.teamId);
    const file = await files.where("id", "=", attachment).executeTakeFirst();
    const trigger = file && (await getTrigger(viewer, file.triggerId));
    if (!file || !trigger || !(await viewer.seesTrigger(trigger))) throw new Refusal(`There is no ${attachment}.`);
    if (file.content.length > MAX_BYTES)
      throw new Refusal(`${attachment} is over ${MAX_BYTES / 1e6} MB, the most that can be sent to a machine.`);
    if (trigger.memberId === null) await noteUntrusted(use);
    return onMachine(use, { tool: "write", path, content: file.content.toString("base64"), encoding: "base64" });
  },
});
