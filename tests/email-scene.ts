import { createEmailChannel } from "@farhand/channels/email/index";
import { addMember } from "@farhand/engine";
import { call, reportsIn, type Script, type ScriptRequest, type TestFarhand, triggersIn } from "@farhand/testkit";
import { MAINTAINER_ADDRESS, testDns } from "@farhand/testkit/mail/index";

export const COLLEAGUE_ADDRESS = "colleague@team.test";
export const OUTSIDER_ADDRESS = "outsider@else.test";
export const email = createEmailChannel(testDns);

/** The Router opens a Ticket for "Work: …" and answers anything else; reports go out as they were written. */
export const scriptWith =
  (worker: Script, assessor: Script = () => []): Script =>
  (request: ScriptRequest) => {
    if (request.agent === "worker") return worker(request);
    if (request.agent === "assessor") return assessor(request);
    if (request.agent === "wording")
      return reportsIn(request.text).map(({ thread, text }) => call("reply", { thread, text }));
    return triggersIn(request.fresh).map(({ id, thread, text }) =>
      /^Work:/m.test(text)
        ? call("open_ticket", { trigger: id, title: "The work", brief: text })
        : call("reply", { thread, text: `Answer to: ${text.replace(/^Subject: .*\n/, "")}` }),
    );
  };

/** The owner is the maintainer. Returns the colleague. */
export async function addAddresses({ store: { db }, teamId, owner }: TestFarhand) {
  const colleague = await addMember(db, { teamId, name: "colleague", role: "member" });
  const identity = ({ id }, address) => ({
    teamId,
    realm: "email",
    externalId: address,
    memberId: id,
    handle: address,
  });
  await db
    .insertInto("identities")
    .values([identity(owner, MAINTAINER_ADDRESS), identity(colleague, COLLEAGUE_ADDRESS)])
    .execute();
  return colleague;
}
