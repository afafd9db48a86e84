import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { withDatabase } from "@farhand/store";
import { dump } from "@farhand/store/dump";
import {
  binOf,
  call,
  emptyDatabase,
  hasPostgres,
  say,
  scratchFolder,
  startModel,
  startServerProcess,
} from "@farhand/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { report, route, shell, word } from "../agents/script.ts";
import { startMachine } from "./scene.ts";

vi.setConfig({ testTimeout: 240_000 });

const command = (env, ...args) => promisify(execFile)(process.execPath, [binOf("server"), ...args], { env });
const complaint = (running) =>
  running.then(
    () => "",
    ({ stderr }) => stderr,
  );

async function linesOf(database) {
  const lines = [];
  await withDatabase(database, async (db) => {
    for await (const line of dump(db)) lines.push(line);
  });
  return lines;
}

test.skipIf(!hasPostgres())("a restored backup is held, then carries on, and its machine reconnects", async () => {
  const folder = scratchFolder("backup");
  const [file, evidence, gate] = ["farhand.backup.gz", "commands", "gate"].map((name) => path.join(folder, name));
  function work({ text, fresh, step }) {
    const [name] = /slow|asking|lost|later/.exec(/<message .*/.exec(text)[0]);
    if (fresh.includes(`finished ${name}`)) return report("ready", "Done.");
    if (fresh.includes("restored from a backup") || fresh.includes("Blue")) return shell(`echo finished ${name}`);
    if (step > 0) return say("Waiting.");
    if (name === "asking") return call("ask", { question: "Which colour?" });
    const wait = name === "slow" ? `until [ -e ${gate} ]; do sleep 0.05; done;` : "";
    return shell(`echo ${name} >> ${evidence}; ${wait} echo finished ${name}`);
  }
  const model = await startModel((request) => ({ router: route, wording: word, worker: work })[request.agent](request));
  const server = await startServerProcess({ OPENAI_BASE_URL: model.url, DATABASE_URL: await emptyDatabase() });
  onTestFinished(() => Promise.all([server.stop("SIGKILL"), model.close()]));
  const { api } = server;
  await startMachine(server.url, api);
  const stages = async () =>
    Object.fromEntries((await api.listTickets()).items.map(({ title, stage }) => [title, stage]));
  const ask = (text, thread) => api.postMessage({ body: { text, thread } });

  await ask("slow");
  const asking = await ask("asking");
  await expect
    .poll(() => fs.existsSync(evidence) && stages())
    .toEqual({ slow: "working", asking: "waiting_for_answer" });
  await command(server.env, "backup", file);
  expect(fs.statSync(file).mode & 0o077).toBe(0);

  // What happens now is lost with the database, though the machine remembers it.
  fs.writeFileSync(gate, "");
  await ask("lost");
  await expect.poll(stages).toMatchObject({ slow: "ended", lost: "ended" });
  await server.stop("SIGKILL");
  expect(await complaint(command(server.env, "restore", file))).toContain("already holds a Team");

  server.env.DATABASE_URL = await emptyDatabase();
  const bad = path.join(folder, "bad.gz");
  const whole = fs.readFileSync(file);
  for (const [bytes, message] of [
    [whole.subarray(0, -200), "Cannot read a backup"],
    [gzipSync(String(gunzipSync(whole)).replace(/\{"sequences.*\n/, "")), "cut short"],
  ]) {
    fs.writeFileSync(bad, bytes);
    expect(await complaint(command(server.env, "restore", bad))).toContain(message);
  }
  await command(server.env, "restore", file);
  await server.start();

  await expect.poll(async () => (await api.listEndpoints()).items[0].online, { timeout: 90_000 }).toBe(true);
  const before = model.requests.length;
  await Promise.all([ask("later"), ask("Blue.", asking.thread)]);
  await expect.poll(stages).toEqual({ slow: "queued", asking: "queued", later: "queued" });
  expect(model.requests.slice(before).map(({ agent }) => agent)).toEqual(["router"]);
  expect((await api.getThread({ id: asking.thread })).messages.at(-1)).toMatchObject({
    kind: "ack",
    delivery: "pending",
  });
  expect((await api.getHealth()).heldSince).not.toBeNull();

  await api.releaseHold();
  await expect.poll(stages).toEqual({ slow: "ended", asking: "ended", later: "ended" });
  await expect.poll(async () => (await api.getThread({ id: asking.thread })).messages.at(-1).delivery).toBe("sent");
  expect(fs.readFileSync(evidence, "utf8")).toBe("slow\nlost\nlater\n");
});

test.skipIf(!hasPostgres())("one command moves the embedded database to Postgres, row for row", async () => {
  const server = await startServerProcess();
  onTestFinished(() => server.stop("SIGKILL"));
  const text = 'Tabs\t, "quotes", \\N, {braces}, 日本語, 🎉, \u2028 and\nlines.';
  const { thread } = await server.api.postMessage({ body: { text } });
  const url = await emptyDatabase();
  await server.stop();

  await command(server.env, "move-to-postgres", url);
  const home = path.join(server.env.FARHAND_HOME, "server");
  const kept = fs.readdirSync(home).filter((name) => name.startsWith("database"));
  expect(kept).toEqual([expect.stringContaining("database-moved-")]);
  const rows = (lines) => lines.filter((line) => line.startsWith("["));
  expect(rows(await linesOf({ url }))).toEqual(rows(await linesOf({ folder: path.join(home, kept[0]) })));

  server.env.DATABASE_URL = url;
  await server.start();
  expect((await server.api.getThread({ id: thread })).messages[0].text).toBe(text);
  expect((await server.api.getHealth()).heldSince).toBeNull();
  expect(await server.api.postMessage({ body: { text: "And another." } })).toEqual({ trigger: "E2", thread: "H2" });
});
