import { until } from "@farhand/testkit";
import { hasMailServers, MAINTAINER_ADDRESS, type MailServers, startMailServers } from "@farhand/testkit/mail/index";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startTestServer, statusOf, type TestServer } from "./harness.ts";

describe.skipIf(!hasMailServers())("links sent through the Team's mail server", () => {
  let server: TestServer;
  let mail: MailServers;
  let read = 0;
  const email = MAINTAINER_ADDRESS;
  const identity = { realm: "email", id: email };

  beforeAll(async () => {
    [server, mail] = await Promise.all([startTestServer(), startMailServers()]);
    expect((await server.browser().api.getSignInOptions()).email).toBe(false);
    await expect(server.owner.api.verifyEmail({ body: { email } })).rejects.toThrow(/cannot send mail/);
    await server.admin.addSource({
      body: { kind: "email", name: "Mail", settings: { ...mail.settings, imapHost: null } },
    });
    expect((await server.browser().api.getSignInOptions()).email).toBe(true);
  });

  afterAll(async () => {
    await server.close();
    await mail.stop();
  });

  async function nextLink() {
    const { text = "" } = await until("a mail arrives", async () => (await mail.inbox(email))[read]);
    read++;
    return /http[^\s>]+#\w+/.exec(text)?.[0] ?? expect.fail(text);
  }

  test("an invitation proves its address, which then signs in, until it is unlinked", async () => {
    const invitation = await server.admin.invite({ body: { name: "Maintainer", email } });
    const [browser, other] = [server.browser(), server.browser()];
    await browser.open(await nextLink());
    expect(invitation.mailed).toBe(true);
    expect(await statusOf(other.open(invitation.link))).toBe(401);
    expect((await browser.api.getMe()).member.identities).toMatchObject([identity]);

    expect(await statusOf(other.api.emailLink({ body: { email: "outsider@team.test" } }))).toBe("ok");
    await other.api.emailLink({ body: { email: ` ${email.toUpperCase()}` } });
    const link = await nextLink();
    await other.open(link);
    expect(await other.id()).toBe(await browser.id());
    expect(await statusOf(server.browser().open(link))).toBe(401);

    await other.api.emailLink({ body: { email } });
    const unused = await nextLink();
    await browser.api.unlinkIdentity({ query: identity });
    expect(await statusOf(server.browser().open(unused))).toBe(401);
  });

  test("an address is linked only in the browser of the Member who asked", async () => {
    const asker = await server.owner.invite("member");
    await asker.api.verifyEmail({ body: { email } });
    const link = await nextLink();
    for (const browser of [server.browser(), server.owner]) expect(await statusOf(browser.open(link))).toBe(403);
    await asker.open(link);
    expect((await asker.api.getMe()).member.identities).toMatchObject([identity]);
  });
});
