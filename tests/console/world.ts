import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import {
  binOf,
  createDatabase,
  DaemonProcess,
  scratchFolder,
  startModel,
  startServerProcess,
  until,
} from "@farhand/testkit";
import { dialog, field, inspect, launch, newProfile, press, signIn } from "./browser.ts";
import { script } from "./script.ts";

export const ADMIN_EMAIL = "owner@example.org";

/** The built server, the built daemon, a scripted model and a browser that the owner has signed in to. */
export async function startWorld(options: { model?: boolean; env?: Record<string, string> } = {}) {
  const folder = scratchFolder("console");
  const database = await createDatabase();
  const env = {
    FARHAND_HOME: folder,
    FARHAND_TEAM_NAME: "Acme",
    FARHAND_ADMIN_EMAIL: ADMIN_EMAIL,
    FARHAND_ALLOW_PRIVATE_HOSTS: "127.0.0.1",
    DATABASE_URL: "url" in database ? database.url : undefined,
    ...options.env,
  };
  const server = await startServerProcess(env);
  const [model, browser] = await Promise.all([startModel(script), launch()]);
  const { url, api } = server;
  if (options.model !== false) {
    const prices = { input: 3, output: 15, cacheRead: 0.3 };
    await api.saveModel({ body: { baseUrl: model.url, model: "scripted", window: 200_000, prices } });
  }
  const faults: string[] = [];
  const [own, elsewhere] = await Promise.all([newProfile(browser, url, faults), newProfile(browser, url, faults)]);
  const page = await own.newPage();
  await signIn(page, (await until("the server prints a link", () => /http\S+\/sign-in#\w+/.exec(server.output)))[0]);

  const machines: DaemonProcess[] = [];
  function machine(name: string) {
    const daemon = new DaemonProcess([binOf("daemon"), "run"], { FARHAND_HOME: path.join(folder, name) });
    machines.push(daemon);
    return daemon;
  }

  return {
    url,
    api,
    server,
    folder,
    model,
    page,
    machine,
    /** A page where nobody is signed in. Only one is open at a time, so they share a profile and its cache. */
    async stranger() {
      await elsewhere.clearCookies();
      return elsewhere.newPage();
    },
    inspect: async (name: string, on = page) => void faults.push(...(await inspect(on, name))),
    /** After each test: no script error, policy violation or finding of axe. A failed test also shows its page. */
    async review(task) {
      if (task.result?.errors) {
        console.error(`${page.url()}\n${(await page.locator("body").innerText()).replace(/\s*\n\s*/g, " | ")}`);
        await page.keyboard.press("Escape");
      }
      assert.deepEqual(faults.splice(0), []);
    },
    async addMachine(name: string, checkout: string) {
      const daemon = machine(name);
      await daemon.farhand(["connect", url, "--name", name, "--token", (await api.createEnrollment()).token]);
      await daemon.farhand(["share", checkout]);
      return daemon.start();
    },
    /** Opens a channel's form from the Channels page, fills it by its labels, and saves it. */
    async fillChannel(kind: string, settings: Record<string, string | number>) {
      const { title, form } = (await api.listChannels()).items.find((channel) => channel.kind === kind);
      await press(page, title);
      await dialog(page).waitFor();
      for (const fold of await dialog(page).locator("summary").all()) await fold.click();
      for (const [name, value] of Object.entries(settings))
        await field(dialog(page), form.properties[name].title).fill(String(value));
      await press(dialog(page), "Save and test");
    },
    /** Asks through the API, and waits for the Ticket to reach a stage. */
    async ticket(text: string, stage: string) {
      await api.postMessage({ body: { text } });
      const reached = (ticket) => ticket.title.slice(0, 12) === text.slice(0, 12) && ticket.stage === stage;
      return (await until(`“${text}” is ${stage}`, async () => (await api.listTickets()).items.find(reached), 90_000))
        .id;
    },
    async close() {
      await Promise.all([browser.close(), server.stop(), ...machines.map((daemon) => daemon.stop())]);
      await model.close();
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
export type World = Awaited<ReturnType<typeof startWorld>>;
