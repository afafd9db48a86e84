import { once } from "node:events";
import { createServer } from "node:http";
import { isPublicAddress } from "@farhand/channels/hosts";
import { forget } from "@farhand/engine";
import { call, faults, triggersIn, until } from "@farhand/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { connectForum, forum } from "./events.ts";
import { report, route, shell, steps, wait } from "./script.ts";
import { start } from "./start.ts";

const windowOf = (window) => ({ model: { window }, modelSettings: { window } });
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

test("a 500-step Worker on a 32k window finishes, still holding the asker's words", { timeout: 240_000 }, async () => {
  const worker = ({ last }) => {
    const step = Number(/^output (\d+)/m.exec(last)?.[1] ?? 0);
    return step < 500 ? shell(String(step + 1)) : report("failed");
  };
  const f = await start({ worker }, windowOf(32_000));
  const answer = ({ action: { command } }) => ({
    status: "done",
    text: `output ${command}\n${"a line of output\n".repeat(100)}`,
    guidance: command === "1" ? "Always use tabs." : undefined,
  });
  const laptop = await f.addEndpoint({ answer });
  await f.ask("Count to 500, and never touch the lockfile");
  await until("it has finished", async () => (await f.tickets())[0]?.report === "failed", 200_000);

  expect(laptop.commands).toEqual(Array.from({ length: 500 }, (_, index) => String(index + 1)));
  expect(f.model.rejections).toEqual([]);
  expect(f.requests("worker").at(-1).text).toMatch(
    /never touch the lockfile<\/message>[\s\S]*Always use tabs\.[\s\S]*<summary/,
  );
  expect(f.requests("other").length).toBeLessThan(20);
  expect(f.requests("other").at(-1).text).toContain("So far, so good.");
});

test("a 60 KB message on an 8k window is spilled, and can be read to its end", async () => {
  const body = `Fix this. ${"Some words about the problem. ".repeat(1000)}NEEDLE${" More words about it.".repeat(1500)}`;
  const worker = ({ last }) => {
    const offset = /recall E1 with offset (\d+)/.exec(last)?.[1];
    return last.includes("NEEDLE")
      ? report("ready")
      : call("recall", { id: "E1", offset: offset ? Number(offset) : 29_000 });
  };
  const f = await start({ worker }, windowOf(8000));
  await f.ask(body);
  await f.ticket("T1", "ended");
  expect(f.model.rejections).toEqual([]);
});

test("an overflow compacts and retries a few times, and then says so once", async () => {
  const overflow = faults.http(400, { error: { code: "context_length_exceeded", message: "Too long." } });
  const f = await start({ worker: () => overflow });
  const { thread } = await f.ask("Work");
  await f.ticket("T1", "failed");
  await expect
    .poll(async () => (await f.replies(thread)).slice(1))
    .toEqual([expect.stringContaining("does not fit the model's window")]);
  expect([f.requests("worker").length, f.requests("other").length]).toEqual([4, 3]);
});

test("long output is cut and can be recalled; broken text and a refused result do not stop the Ticket", async () => {
  const outputs = {
    long: `${"x ".repeat(20_000)}MIDDLE${" y".repeat(20_000)}`,
    broken: "a\0b\ud83d",
    refused: "poison",
  };
  const script = steps(
    shell("long"),
    ({ last }) => call("recall", { id: /recall (O\d+)/.exec(last)[1], offset: 39_990 }),
    shell("broken"),
    shell("refused"),
    report("failed"),
  );
  const f = await start(
    { worker: (request) => (request.text.includes("poison") ? faults.http(400, "No.") : script(request)) },
    windowOf(32_000),
  );
  await f.addEndpoint({ answer: ({ action }) => ({ status: "done", text: outputs[action.command] }) });
  await f.ask("Work \0 \ud83d");
  expect((await f.ticket("T1", "failed")).reportText).toBe("failed");
  const results = f
    .requests("worker")
    .at(-1)
    .messages.filter(({ role }) => role === "tool")
    .map(({ text }) => text);
  expect(results.map((text) => text.includes("MIDDLE"))).toEqual([false, true, false, false]);
  expect(results.slice(2)).toEqual(["a\uFFFDb\uFFFD", expect.stringContaining("provider refused it")]);
});

test("images in a message and from `read` reach the model, and an attachment the workspace", async () => {
  const worker = steps(
    [call("read", { path: "a.png" }), call("save_attachment", { attachment: "A2", path: "log.txt" })],
    report("failed"),
  );
  const f = await start({ worker }, { channels: [forum()] });
  const laptop = await f.addEndpoint({
    answer: ({ action }) =>
      action.tool === "read"
        ? { status: "done", text: "An image.", image: { mediaType: "image/png", data: PIXEL } }
        : undefined,
  });
  const attachments = [
    { name: "shot.png", mediaType: "image/png", content: Buffer.from(PIXEL, "base64") },
    { name: "log.txt", mediaType: "text/plain", content: Buffer.from("a log") },
  ];
  await (await connectForum(f))("owner", "1", "@farhand look", { attachments });
  await f.ticket("T1", "failed");
  expect(f.requests("worker").map(({ messages }) => messages.reduce((sum, { images }) => sum + images, 0))).toEqual([
    1, 2,
  ]);
  expect(laptop.calls[1].action).toMatchObject({ tool: "write", content: btoa("a log"), encoding: "base64" });
});

test("a fact reaches later Routers and Workers, and a forgotten one leaves the Router's window", async () => {
  const router = (request) => {
    const [{ id, text }] = triggersIn(request.fresh);
    return text === "Note it" ? call("remember", { trigger: id, fact: "Releases are on Tuesdays." }) : route(request);
  };
  const f = await start({ router, worker: wait });
  const { thread } = await f.ask("Note it");
  await expect.poll(() => f.replies(thread)).toEqual(["Noted: Releases are on Tuesdays."]);
  await f.ask("Work");
  await f.ticket("T1", "waiting_for_trigger");
  for (const agent of ["router", "worker"])
    expect(f.requests(agent).at(-1).last).toContain('<memory id="F1">Releases are on Tuesdays.');
  await f.command((c) => forget(c, "F1", "team"));
  await f.ask("More work");
  await f.ticket("T2", "waiting_for_trigger");
  for (const agent of ["router", "worker"]) expect(f.requests(agent).at(-1).text).not.toContain("Tuesdays");
});

test("what passed the Router by is a digest on its next turn", async () => {
  const f = await start({ worker: wait });
  const { thread } = await f.ask("Work");
  await f.ticket("T1", "waiting_for_trigger");
  await f.ask("Use plan B", { threadId: thread });
  await f.ask("Other work");
  await f.ticket("T2");
  expect(f.requests("router")).toHaveLength(2);
  expect(f.requests("router")[1].last).toMatch(/<digest id="E2"[^>]* to="T1">Use plan B</);
});

test("`web_fetch` reads listed hosts only, on every hop, and no private address", async () => {
  const visited = [];
  const site = createServer(({ url, headers }, response) => {
    visited.push(`${headers.host.split(":")[0]}${url}`);
    if (url === "/away") response.writeHead(302, { location: `http://localhost:${port}/secret` }).end();
    else response.writeHead(200, { "content-type": "text/html" }).end("<nav>Menu</nav><p>Call it <b>twice</b>.</p>");
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  const { port } = site.address();
  onTestFinished(() => site.close() && vi.unstubAllEnvs());
  const worker = ({ last, step }) =>
    step === 0 ? call("web_fetch", { url: /http:[^<]*(?=<\/message)/.exec(last)[0] }) : report("ready", last);
  const f = await start({ worker });
  const read = async (url, documentationHosts) => {
    await f.setPolicy({ documentationHosts });
    const { trigger } = await f.ask(url);
    return (await f.ticket(await until("it is opened", async () => (await f.trigger(trigger)).ticketId), "ended"))
      .reportText;
  };
  for (const host of ["127.0.0.1", "localhost"])
    expect(await read(`http://${host}:${port}/`, [host])).toContain("private address");
  vi.stubEnv("FARHAND_ALLOW_PRIVATE_HOSTS", "*");
  expect(await read(`http://127.0.0.1:${port}/guide`, ["127.0.0.1"])).toMatch(/>Call it twice\.<\/untrusted>$/);
  expect(await read(`http://127.0.0.1:${port}/away`, ["127.0.0.1"])).toContain("localhost is not among");
  expect((await f.tickets()).map(({ untrusted }) => untrusted)).toEqual([false, false, true, false]);
  expect(visited).toEqual(["127.0.0.1/guide", "127.0.0.1/away"]);
});

test("private addresses are told from public ones", () => {
  const addresses = [
    "10.0.0.1",
    "100.64.0.1",
    "169.254.1.1",
    "0.0.0.0",
    "::1",
    "::ffff:192.168.0.1",
    "fd00::1",
    "64:ff9b::a00:1",
  ];
  expect(addresses.filter(isPublicAddress)).toEqual([]);
  expect(["93.184.215.14", "2606:2800:220:1::1"].every(isPublicAddress)).toBe(true);
});
