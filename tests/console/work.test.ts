import { once } from "node:events";
import http from "node:http";
import path from "node:path";
import { createClient } from "@farhand/protocol/api/index";
import { startGitHub, until } from "@farhand/testkit";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { findPty } from "../../apps/daemon/src/sandbox/sandbox.ts";
import {
  chromiumPath,
  DESKTOP,
  dialog,
  field,
  follow,
  go,
  gone,
  PHONE,
  press,
  row,
  see,
  send,
  signIn,
} from "./browser.ts";
import { FILES, marked } from "./script.ts";
import { startWorld, type World } from "./world.ts";

describe.skipIf(!chromiumPath)("a Team at work, in Chromium", () => {
  let world: World;
  let github: Awaited<ReturnType<typeof startGitHub>>;
  let repository: ReturnType<typeof github.createRepository>;
  let laptop: Awaited<ReturnType<World["addMachine"]>>;
  let checkout: string;
  const ids: Record<string, string> = {};
  const stageOf = async (id) => (await world.api.getTicket({ id })).stage;
  const tab = (name) => follow(world.page.getByRole("main").getByRole("navigation"), name);

  beforeAll(async () => {
    github = await startGitHub();
    repository = github.createRepository("acme/shop", { files: FILES });
    world = await startWorld({ env: github.env });
    github.deliverTo(`${world.url}/hooks/github`);
    checkout = repository.clone(path.join(world.folder, "shop"));
    laptop = await world.addMachine("laptop", checkout);
    const requests = {
      profile: ["Profile the checkout page", "working"],
      fix: ["Fix the total of an empty cart", "awaiting_review"],
      failed: ["Upgrade the test runner", "failed"],
      blocked: ["Migrate the orders table", "blocked"],
      approval: ["Cache dependencies in CI", "waiting_for_answer"],
      refusal: ["Pin the browsers in CI", "waiting_for_answer"],
      question: ["Add a CSV export of orders", "waiting_for_answer"],
    };
    await Promise.all(
      Object.entries(requests).map(async ([name, [text, stage]]) => (ids[name] = await world.ticket(text, stage))),
    );
  });
  afterEach(({ task }) => world.review(task));
  afterAll(() => Promise.all([world.close(), github.close()]));

  test("a Ticket shows its Threads, Mandate, steps, changes, pull request and cost, live", async () => {
    const { page } = world;
    await page.goto(`/tickets/${ids.fix}`);
    const details = page.getByRole("complementary");
    await see(details, /asked in E\d+\. Scope: Propose in acme\/shop, under Policy 1/);
    await see(details, /^(<?\$0\.\d\d)$/);
    await repository.pulls[0].check("test", "success");
    await repository.pulls[0].comment("Looks right to me.");
    await see(row(page, "Looks right to me."), "acme/shop#1");
    await see(page, "It now returns 0");
    await see(details, "Checks passed");
    await world.inspect("ticket");

    await tab("Transcript");
    await see(row(page, "node total.test.js").first(), "exit code 1");
    await page.getByText("edit", { exact: true }).click();
    await see(page, /^\+.*sum \+ price, 0\)/);
    await world.inspect("ticket-transcript");
    await tab("Changes");
    await see(page, /^-.*sum \+ price\);/);
    await world.inspect("ticket-changes");
    await press(page, "Take over");
    await see(dialog(page), `farhand attach ${ids.fix}`);
    await press(dialog(page), "Close");
  });

  test("Tickets are searched and filtered through the address, as a list and as a board", async () => {
    const { page } = world;
    const rows = page.getByRole("list", { name: "Tickets" }).getByRole("listitem");
    await go(page, "Tickets");
    await expect.poll(() => rows.count()).toBe(7);
    await world.inspect("tickets");
    await page.getByRole("searchbox").fill("orders");
    await expect.poll(() => rows.count()).toBe(2);
    await page.getByLabel("Stage").selectOption("Blocked");
    await page.waitForURL("/tickets?q=orders&stage=blocked");
    await page.reload();
    await expect.poll(() => rows.allInnerTexts()).toEqual([expect.stringContaining("Migrate")]);
    expect(await page.getByRole("searchbox").inputValue()).toBe("orders");
    await page.getByRole("searchbox").clear();
    await tab("Board");
    await see(page.getByRole("region", { name: "Needs a person" }), "Upgrade the test runner");
    await see(page.getByRole("region", { name: "Working" }), "Profile the checkout page");
    await world.inspect("board");
  });

  test("what needs you is answered in place, by keyboard too", async () => {
    const { page } = world;
    await page.keyboard.type("gn");
    await see(page, "Should prices in the export include VAT");
    await expect.poll(() => page.title()).toBe("(6) Needs you · Farhand");
    await world.inspect("needs");

    const question = row(page, "Add a CSV export");
    const focused = () => question.evaluate((card) => card.contains(document.activeElement));
    for (let presses = 0; presses < 9 && !(await focused()); presses++) await page.keyboard.press("j");
    await page.keyboard.type("rA column of its own.\n");
    await gone(question);
    await expect
      .poll(() =>
        world.model.requests.some(({ agent, fresh }) => agent === "worker" && fresh.includes("A column of its own.")),
      )
      .toBe(true);

    // This row has no field, and `r` must not reach into another Ticket's.
    await row(page, "Pin the browsers").getByRole("link").first().press("r");
    expect(await page.locator("textarea:focus").count()).toBe(0);
    await press(row(page, "Pin the browsers"), "Refuse");
    await expect.poll(() => world.api.getTicket({ id: ids.refusal })).toMatchObject({ outcome: "dropped" });
    expect(repository.pulls).toHaveLength(1);
    await press(row(page, "Cache dependencies"), /^Approve the push of/);
    await see(row(page, "Cache dependencies"), "Review #2");
    expect(repository.pulls[1].file(".github/workflows/ci.yml")).toBe("on: push\n");
    await press(row(page, "Migrate the orders"), "Retry");
    await press(row(page, "Upgrade the test runner"), "Stop");
    await expect.poll(() => Promise.all([ids.blocked, ids.failed].map(stageOf))).toEqual(["ended", "ended"]);
    expect((await world.api.getTicket({ id: ids.blocked })).outcome).toBe("done");
    await repository.pulls[0].merge();
    await gone(row(page, "Fix the total"));
  });

  test("a Ticket is found by keyboard, and has a confined terminal once its machine allows that (needs node-pty)", async ({
    skip,
  }) => {
    const { page } = world;
    await page.keyboard.press("/");
    await field(page, "Find a Ticket or a page").pressSequentially("profile");
    await see(dialog(page), "Profile the checkout page");
    await world.inspect("search");
    await page.keyboard.press("Enter");
    await page.waitForURL(`/tickets/${ids.profile}`);
    await tab("Jobs");
    await see(page, "running, started");
    await world.inspect("ticket-jobs");

    await tab("Terminal");
    await see(page, "laptop does not allow terminals");
    skip(!findPty());
    await laptop.farhand(["config", "terminal", "on"]);
    await press(page, "Open a terminal");
    await page.locator(".xterm-helper-textarea:focus").waitFor({ state: "attached" });
    await page.keyboard.insertText(`echo $((6 * 7)) $(ls total.js); touch ${checkout}/x || echo con""fined`);
    await page.keyboard.press("Enter");
    await see(page, "42 total.js");
    await see(page.locator(".xterm"), "confined");
    await world.inspect("ticket-terminal");
    await press(page, "Close the terminal");
  });

  test("a Ticket is stopped, reopened and written to", async () => {
    const { page } = world;
    await tab("Timeline");
    await send(page, `Message ${ids.profile}`, "Only the first load matters.");
    await see(page.getByRole("list", { name: "Messages" }), "Only the first load matters.");
    await press(page, "Stop");
    await see(page.getByRole("complementary"), "Stopped");
    await press(page, "Reopen");
    await send(dialog(page), "What is left to do?", "Write up what you have.");
    await until("the Worker hears it", () =>
      world.model.requests.some(({ fresh }) => fresh.includes("Write up what you have.")),
    );
  });

  test("one chat message becomes several Tickets", async () => {
    const { page } = world;
    await go(page, "Ask");
    await field(page, "Message Farhand").fill("Rename the cart module");
    await page.keyboard.press("Shift+Enter");
    await page.keyboard.type("Remove the old banner\n");
    const tickets = page.getByRole("list", { name: "Tickets" });
    for (const title of ["Rename the cart module", "Remove the old banner"]) await see(row(tickets, title), "Done");
    await world.inspect("ask");
  });

  test("others' markup and escapes stay text, and their images are not fetched", async () => {
    const { page } = world;
    const fetched: string[] = [];
    const host = http.createServer((request, response) => response.end(String(fetched.push(request.url))));
    await once(host.listen(0, "127.0.0.1"), "listening");
    const id = await world.ticket(`Echo ${marked(`http://127.0.0.1:${host.address().port}`)}`, "waiting_for_answer");
    const [mandate] = (await world.api.getTicket({ id })).mandates;
    for (const address of [
      "/",
      `/events/${mandate.trigger}`,
      ...["timeline", "transcript", "changes"].map((name) => `/tickets/${id}?tab=${name}`),
    ]) {
      await page.goto(address);
      await see(page.getByRole("main"), /<b>bold<\/b>.*<U\+202E>gnp\.exe/);
      if (address.endsWith("transcript")) await page.getByText("cat echo.txt").click();
      if (address.endsWith("changes")) await see(page, /^\+Echo <img.*␛\[31mred/);
      expect(await page.locator("main :is(img:not([src^='/']), a[href^=javascript], b:text-is('bold'))").count()).toBe(
        0,
      );
      expect(await page.getByRole("main").innerText()).not.toMatch(/(?![\n\t])[\p{Cc}\u202e]/u);
      if (address.endsWith("timeline")) await world.inspect("ticket-markup");
    }
    host.close();
    expect(fetched).toEqual([]);
    await world.api.stopTicket({ id });
  });

  test("a rule is written, tried and observed; its event is accepted, and the rule turned on", async () => {
    const { page, api } = world;
    await go(page, "Policy");
    await press(page, "New rule");
    await field(dialog(page), "Name").fill("Bugs");
    await field(dialog(page), "When").fill("Someone reports a crash.");
    await field(dialog(page), "What to do").fill("Reproduce it.");
    await press(dialog(page), "Try on recent events");
    await page.getByRole("list", { name: "Trial" }).waitFor();
    await world.inspect("policy-rule");
    await press(dialog(page), "Done");
    await see(page, "No event reaches these rules");
    await world.inspect("policy");
    await tab("Gate");
    await send(page, "A repository, chat or Source id", repository.name);
    await world.inspect("policy-gate");
    await press(page, "Review and save");
    await see(dialog(page), "+rules[Bugs].when: Someone reports a crash.");
    await press(dialog(page), "Save");
    await see(page, "Version 2");

    await go(page, "Events");
    await repository.openIssue({ title: "Lunch", body: "Is anyone going out for lunch?" });
    await see(row(page, "going out for lunch"), "Stayed quiet");
    await repository.openIssue({ title: "Coupons", body: "The cart crashes on an expired coupon." });
    const observed = row(page, "expired coupon");
    await see(observed, "Would have accepted");
    await world.inspect("events");
    await press(observed, "Turn the rule on");
    await expect.poll(async () => (await api.getPolicy()).policy.rules[0].auto).toBe(true);
    await press(observed, "Accept");
    await observed.getByRole("link", { name: /^T\d+$/ }).waitFor();
    await follow(page, /going out for lunch/);
    await see(page, "What Farhand did");
    await world.inspect("event");
  });

  test("an approval that only the machine can give is shown, and goes when it is answered there", async () => {
    const { page, api } = world;
    await go(page, "Needs you");
    await api.postMessage({ body: { text: "Reach the test database" } });
    await see(row(page, "Reach the test database"), "Approval on your machine");
    const { state } = (await api.listEndpoints()).items[0];
    await laptop.farhand(["approve", state.approvals[0].id, "--deny"]);
    await gone(row(page, "Approval on your machine"));
  });

  test("a reply that could not be delivered is sent again", async () => {
    const { page } = world;
    const issue = await repository.openIssue({ title: "Export", body: "@farhand Add an export" });
    await until("it asks", () => issue.replies.some((text) => text.includes("VAT")));
    github.fault(/^POST .*comments$/, { status: 410 });
    await send(row(page, "Should prices in the export"), "Answer", "Include it.");
    await follow(page, "could not be delivered");
    await world.inspect("events-undelivered");
    await press(row(page, "GitHub refused"), "Send again");
    await until("it arrives", () => issue.replies.some((text) => text.includes("That is done.")));
    await gone(row(page, "GitHub refused"));
  });

  test("a long transcript opens at its end, and earlier steps load with no gap", async () => {
    const { page } = world;
    await page.goto(`/tickets/${await world.ticket("Read the history", "ended")}?tab=transcript`);
    const steps = page.getByText(/^Step \d+\.$/);
    await expect.poll(async () => (await page.getByText("Step 60.").boundingBox()).y).toBeLessThan(DESKTOP.height);
    expect(await steps.count()).toBeLessThan(60);
    await press(page, "Show earlier steps");
    await expect.poll(() => steps.count()).toBe(60);
    expect((await page.getByText("Step 1.").boundingBox()).y).toBeLessThan(0);
    expect(await steps.allInnerTexts()).toEqual(Array.from({ length: 60 }, (_, index) => `Step ${index + 1}.`));
  });

  test("an account is linked by posting a code", async () => {
    const { page } = world;
    await go(page, "Account");
    await press(page, "Link by posting a code");
    await repository.issues[0].comment(
      await dialog(page)
        .getByText(/farhand-link-/)
        .innerText(),
      "second-account",
    );
    await press(row(dialog(page), "second-account"), "This is me");
    await see(page.getByRole("list", { name: "Identities" }), "second-account");
  });

  test("work that no machine can take is accepted; work on a sleeping machine is moved", async () => {
    const { page, api, url } = world;
    const teammate = await world.stranger();
    await signIn(teammate, (await api.invite({ body: { name: "Maintainer" } })).link);
    const { token } = await (
      await teammate.request.post("/api/v1/tokens", { data: { name: "test" }, headers: { origin: url } })
    ).json();
    await teammate.close();
    await createClient({ url, token }).postMessage({ body: { text: "Watch the nightly build" } });
    await go(page, "Needs you");
    await press(
      row(page.getByRole("region", { name: "The Team's" }), "Watch the nightly build"),
      "Accept on my machine",
    );
    await gone(page.getByRole("button", { name: "Accept on my machine" }));

    await laptop.stop();
    const id = await world.ticket("Watch for flaky tests", "waiting_for_endpoint");
    await see(row(page, "Watch for flaky tests"), "Waiting for your machine");
    await world.addMachine("desktop", checkout);
    await go(page, "Endpoints");
    await see(row(page, "laptop"), "Last seen");
    await see(row(page, "desktop"), "Online");
    await world.inspect("endpoints");
    await follow(page, "laptop");
    await see(page.getByRole("list", { name: "Unfinished Calls" }), "shell");
    await world.inspect("endpoint");

    await follow(page, "Watch for flaky tests");
    await press(page, "Move");
    await press(dialog(page), "Move");
    await expect.poll(() => api.getTicket({ id })).toMatchObject({ endpointName: "desktop" });
  });

  test("Usage adds up the day, and is reached from a phone's menu", async () => {
    const { page } = world;
    await page.setViewportSize(PHONE);
    await press(page, "Menu");
    await follow(dialog(page), "Usage");
    await see(page.getByRole("region", { name: "Merged pull requests" }), /^1$/);
    await see(page.getByRole("region", { name: "Tickets" }), `${(await world.api.listTickets()).items.length} opened`);
    await world.inspect("usage");
  });
});
