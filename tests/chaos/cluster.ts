import { ADMIN_TOKEN, binOf, freePort, ServerProcess, scratchFolder } from "@farhand/testkit";
import { startBalancer } from "./balancer.ts";

/** Built servers behind one balancer. They start together, as after a deploy, each in a home of its own. */
export async function startReplicas(count, databaseUrl, env, defer, bin = binOf("server")) {
  const ports = await Promise.all(Array.from({ length: count }, freePort));
  const balancer = await startBalancer(ports);
  defer(balancer.close);
  const replicas = ports.map(
    (port) =>
      new ServerProcess([bin], {
        FARHAND_HOME: scratchFolder("replica"),
        FARHAND_ADMIN_TOKEN: ADMIN_TOKEN,
        FARHAND_URL: balancer.url,
        PORT: String(port),
        DATABASE_URL: `${databaseUrl}?application_name=replica-${port}`,
        ...env,
      }),
  );
  defer(() => Promise.all(replicas.map((replica) => replica.stop("SIGKILL"))));
  await Promise.all(replicas.map((replica) => replica.start()));
  return { replicas, balancer };
}
