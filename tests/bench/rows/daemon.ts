import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git, TestMachine } from "../../../apps/daemon/test/support/machine.ts";
import { interleave, time } from "../frame.ts";

// These three rows measure the daemon alone, so its server is the stand-in.
export const names = ["workspace", "daemon.memory", "cli"];

const residentMb = (pid) => Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024;

export async function run(bench) {
  const machine = await TestMachine.create();
  bench.defer(() => machine.close());
  await machine.must("share", machine.repository("small"));
  await machine.start();
  const measures = { workspace, "daemon.memory": memory, cli };
  const rows = [];
  for (const name of names.filter(bench.wanted)) rows.push({ name, ...(await measures[name](machine, bench)) });
  return rows;
}

async function workspace(machine, { quick }) {
  const large = machine.repository("large");
  const files = Array.from({ length: 10_000 }, (_, n) => {
    const text = `export const value${n} = ${n};\n`.repeat(40);
    return `M 100644 inline src/module-${n % 200}/file-${n}.js\ndata ${text.length}\n${text}`;
  });
  const commit =
    "commit refs/heads/main\ncommitter owner <owner@example.org> 0 +0000\ndata 0\nfrom refs/heads/main^0\n";
  execFileSync("git", ["fast-import", "--quiet"], { cwd: large, input: commit + files.join("") });
  await machine.must("share", large);
  let count = 0;
  const { farhand, floor } = await interleave(quick ? 3 : 9, {
    farhand: async () => {
      const ticket = machine.ticket("local/large");
      const took = await time(() => ticket.sh("true"));
      if ((await ticket.sh("find src -type f | wc -l")).trim() !== "10000")
        throw new Error("The checkout is not whole.");
      return took;
    },
    floor: () => time(() => git(large, "worktree", "add", "--quiet", path.join(machine.root, `worktree-${++count}`))),
  });
  const note = "a new Ticket's first Call, to its result; `share` has made the mirror";
  return { unit: "ms", farhand, floor, target: "≤ 1.5× floor", met: farhand <= 1.5 * floor, note };
}

async function memory(machine, { quick }) {
  await machine.stop();
  await machine.start();
  const empty = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { env: machine.env });
  const ticket = machine.ticket("local/small");
  for (let calls = 0; calls < 1000; calls++) await ticket.sh("true");
  const executor = Number(await ticket.sh("ps -o rss= -p $PPID")) / 1024;

  const gigabytes = quick ? 0.2 : 2;
  const flood = ticket.sh(
    `(while sleep 0.1; do ps -o rss= -p $PPID >>~/rss; done) >/dev/null 2>&1 & yes | head -c ${gigabytes * 1e9}; kill $!`,
  );
  let busiest = 0;
  do busiest = Math.max(busiest, residentMb(machine.daemon.pid));
  while (!(await Promise.race([flood, sleep(100)])));
  busiest += Math.max(executor, Number(await ticket.sh("sort -n ~/rss | tail -n 1")) / 1024 || 0);

  await ticket.do({ tool: "end" });
  await sleep(1000);
  const [farhand, floor] = [residentMb(machine.daemon.pid), residentMb(empty.pid)];
  empty.kill();
  const note = `idle after 1,000 Calls; daemon and executor together took ${Math.round(busiest)} MB under ${gigabytes} GB of output`;
  const met = farhand <= 1.6 * floor && busiest <= 4 * floor;
  return { unit: "MB", farhand, floor, target: "≤ 1.6× floor; ≤ 4× under any output", met, note };
}

async function cli(machine, { quick }) {
  const node = (...args) =>
    time(async () => {
      const [code] = await once(spawn(process.execPath, args, { env: machine.env, stdio: "ignore" }), "exit");
      if (code !== 0) throw new Error(`${args.join(" ")} failed.`);
    });
  const { farhand, floor } = await interleave(quick ? 10 : 50, {
    farhand: () => node(machine.main, "status"),
    floor: () => node("-e", "0"),
  });
  return {
    unit: "ms",
    farhand,
    floor,
    target: "≤ 3× floor",
    met: farhand <= 3 * floor,
    note: "with the daemon running",
  };
}
