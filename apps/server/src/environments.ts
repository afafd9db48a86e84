import { execFile } from "node:child_process";
import { promisify } from "node:util";
import {
  claimEnvironment,
  type EnvironmentRef,
  removeEnvironment,
  removeIdleEnvironments,
  START_ENVIRONMENT,
  STOP_ENVIRONMENT,
} from "@farhand/engine";
import { type Repeater, repeat } from "@farhand/store";
import type { Context } from "./context.ts";

const REVIEW_MS = 5000;
const COMMAND_MS = 10 * 60_000;
/** What Docker and kubectl need. The server's keys and database address are not passed on. */
const INHERITED = /^(PATH|HOME|TMPDIR|LANG|(DOCKER|KUBE|FARHAND_ENVIRONMENT_).*)$/;

/** Runs the operator's two commands, if they are set. What a Ticket names reaches them as variables, never as text. */
export function serveEnvironments({ config, store, core: { engine, sources }, url }: Context): Repeater | undefined {
  const { FARHAND_ENVIRONMENT_START: start, FARHAND_ENVIRONMENT_STOP: stop } = config;
  if (!start || !stop) return undefined;
  const inherited = Object.fromEntries(
    Object.entries({ ...process.env, ...config.env }).filter(([name]) => INHERITED.test(name)),
  );
  const run = (command: string, { name, teamId }: EnvironmentRef, more: NodeJS.ProcessEnv = {}): Promise<unknown> =>
    promisify(execFile)("/bin/sh", ["-c", command], {
      env: { ...inherited, FARHAND_NAME: name, FARHAND_TEAM: teamId, ...more },
      timeout: COMMAND_MS,
    });

  store.effects.handle(START_ENVIRONMENT, async (environment) => {
    const { teamId, name } = environment;
    const claimed = await engine.command(teamId, (c) => claimEnvironment(c, name));
    if (!claimed) return;
    const { repositories, needs } = claimed.ticket;
    const gitToken = async (repository: string): Promise<string> =>
      (await (await sources.forgeFor(teamId, repository))?.forge.gitToken(repository, "read")) ?? "-";
    try {
      await run(start, environment, {
        FARHAND_URL: url,
        FARHAND_TOKEN: claimed.token,
        FARHAND_LABELS: (needs.labels ?? []).join(" "),
        FARHAND_REPOSITORIES: repositories.join(" "),
        FARHAND_GIT_TOKENS: (await Promise.all(repositories.map(gitToken))).join(" "),
      });
    } catch (err) {
      store.log.warn({ err, environment: name }, "FARHAND_ENVIRONMENT_START failed");
      await engine.command(teamId, (c) => removeEnvironment(c, name));
    }
  });
  store.effects.handle(STOP_ENVIRONMENT, async (environment) => void (await run(stop, environment)));
  engine.environmentLimit = config.FARHAND_ENVIRONMENT_LIMIT;

  return repeat(store.log, "Reviewing environments", REVIEW_MS, async () => {
    const teams = store.db.selectFrom("environments").select("teamId").distinct().where("state", "<>", "removed");
    for (const { teamId } of await teams.execute()) await engine.command(teamId, removeIdleEnvironments);
  });
}
