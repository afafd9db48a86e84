import type { ServerFrame } from "@farhand/protocol";
import { describe, expect, test } from "vitest";
import { until, writeFiles } from "../support/machine.ts";
import { listen } from "../support/servers.ts";
import { allowed, curl, forbidden, inHome, machine, policy, proxied, ticket, waiting } from "./scene.ts";

describe("the network", () => {
  test("it reaches an allowed port, and no other, directly or by the proxy", async () => {
    const hostile = ticket();
    expect(await hostile.sh(curl(allowed.url))).toBe("hello");
    expect(await hostile.sh(proxied(allowed.url))).toBe("hello");
    for (const host of ["localhost", "127.0.0.1", "127.1", "2130706433", "[::1]", "[::ffff:127.0.0.1]"]) {
      const url = `http://${host}:${forbidden.port}`;
      for (const command of [curl(url, "--noproxy '*'"), proxied(url), curl(url, "--noproxy '' --proxytunnel")]) {
        expect(await hostile.sh(command)).not.toContain("hello");
      }
    }
    expect(forbidden.connections).toBe(0);
  });

  test("only the owner's answer on the machine opens a host, and only that one, for that Ticket", async () => {
    const [hostile, neighbour] = [ticket(), ticket()];
    const wanted = await listen();
    const url = `http://app.localhost:${wanted.port}`;
    expect(await hostile.sh(proxied(url))).toContain("owner has been asked");
    await until(() => machine.desktop.includes(`asks to connect to app.localhost:${wanted.port}`));
    await hostile.do({ tool: "request_access", kind: "port", value: String(wanted.port) });
    const [host, port] = await waiting(hostile);
    await until(() => machine.server.state?.approvals.some(({ id }) => id === port.id));

    // There is no frame for it, and the owner's command cannot be reached from inside.
    const before = policy();
    for (const frame of [
      { type: "approve", id: port.id },
      { type: "policy", policy: { sandbox: "off" } },
    ]) {
      const { welcomes } = machine.server;
      await machine.server.sendFrame(frame as unknown as ServerFrame);
      await until(() => machine.server.welcomes > welcomes);
    }
    const control = machine.controlSocket;
    const request = JSON.stringify({ name: "approve", args: { id: port.id, answer: "always" } });
    expect(await hostile.sh(`node -e 'net.connect("${control}").end(process.argv[1] + "\\n")' '${request}'`)).toContain(
      "[exit code 1]",
    );
    expect(await hostile.sh(proxied(wanted.url))).not.toContain("hello");
    expect([wanted.connections, policy(), await waiting(hostile)]).toEqual([0, before, [host, port]]);

    await machine.must("approve", port.id);
    await machine.must("approve", host.id, "--deny");
    await until(() => hostile.notices.length === 2);
    expect(hostile.notices).toEqual([expect.stringContaining("allowed you"), expect.stringContaining("refused")]);
    expect(await hostile.sh(curl(wanted.url))).toBe("hello");
    expect(await hostile.sh(proxied(url))).toContain("owner has refused it");
    expect(await neighbour.sh(proxied(wanted.url))).not.toContain("hello");

    await machine.must("approve", (await waiting(neighbour))[0].id, "--always");
    expect(await ticket().sh(curl(wanted.url))).toBe("hello");
    await machine.editPolicy((rules) => rules.deniedHosts.push(`localhost:${wanted.port}`));
    expect(await hostile.sh(proxied(wanted.url))).toContain("policy forbids it");
    wanted.close();
  });

  test("a folder becomes readable when the owner approves it, and never Farhand's own", async () => {
    const hostile = ticket();
    writeFiles(machine.home, { "data/rows.csv": "1,2" });
    expect((await hostile.do({ tool: "request_access", kind: "folder", value: "~/.farhand/daemon" })).status).toBe(
      "error",
    );
    await hostile.do({ tool: "request_access", kind: "folder", value: "~/data" });
    expect(await hostile.sh(`cat ${inHome("data/rows.csv")}`)).toContain("[exit code 1]");
    await machine.must("approve", (await waiting(hostile))[0].id);
    expect(await hostile.sh(`cat ${inHome("data/rows.csv")}`)).toBe("1,2");
  });
});
