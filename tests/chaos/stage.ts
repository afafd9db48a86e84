import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { enrolDaemon, query, scratchFolder, startGitHub, startModel, startPostgres } from "@farhand/testkit";
import { startReplicas } from "./cluster.ts";

/** Found before Postgres's own function, and drops notifications while `chaos.muted` has a row. */
const LOSSY_NOTIFY = `
  create schema chaos;
  create table chaos.muted (until timestamptz);
  create function chaos.pg_notify(channel text, payload text) returns void language sql as
    $$ select pg_catalog.pg_notify(channel, payload) where not exists (select from chaos.muted where until > now()) $$;
  alter database postgres set search_path = public, chaos, pg_catalog`;

/** Three replicas, a Postgres of their own, three daemons, a stand-in GitHub and a scripted model. */
export async function setStage({ script, bins, smallDisk }, defer) {
  const postgres = await startPostgres();
  defer(postgres.stop);
  await query(postgres.url, LOSSY_NOTIFY);
  const [github, model] = await Promise.all([startGitHub(), startModel(script)]);
  defer(() => Promise.all([github.close(), model.close()]));
  const repository = github.createRepository("acme/shop");
  const env = {
    ...github.env,
    OPENAI_BASE_URL: model.url,
    FARHAND_MODEL: "scripted",
    FARHAND_MODEL_WINDOW: "200k",
    FARHAND_MODEL_IDLE_SECONDS: "5",
  };
  const { replicas, balancer } = await startReplicas(3, postgres.url, env, defer, bins.server);
  const { api } = replicas[0];
  const { policy } = await api.getPolicy();
  await api.savePolicy({ body: { policy: { ...policy, slots: 60 } } });

  const disk = smallDisk ? mountSmallDisk(defer) : undefined;
  const enrolling = [0, 1, 2].map(async (index) => {
    const daemon = await enrolDaemon({
      url: replicas[0].env.FARHAND_URL,
      token: (await api.createEnrollment()).token,
      name: `machine-${index}`,
      share: [repository.clone(path.join(scratchFolder("checkout"), "shop"))],
      team: true,
      bin: bins.daemon,
      env: index === 0 && disk ? { FARHAND_HOME: path.join(disk, "home") } : {},
    });
    defer(() => daemon.stop());
    // Commands leave their evidence outside the workspace, where no clean-up can remove it.
    await daemon.farhand(["config", "sandbox", "off"]);
    await daemon.farhand(["config", "slots", "20"]);
    return daemon.start();
  });
  return { postgres, github, repository, model, replicas, balancer, disk, daemons: await Promise.all(enrolling) };
}

/** Undefined where this user may not mount one. */
function mountSmallDisk(defer) {
  const folder = scratchFolder("disk");
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=256m", "farhand-chaos", folder]).status !== 0) return undefined;
  defer(() => spawnSync("umount", ["--lazy", folder]));
  fs.mkdirSync(path.join(folder, "home"));
  return folder;
}
