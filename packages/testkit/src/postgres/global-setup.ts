import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { repeat } from "@farhand/store";
import { findPostgres, startPostgres } from "./cluster.ts";
import { createTemplate, dropAbandoned, testLog } from "./databases.ts";

/** One cluster and one scratch folder for the whole run, removed at its end. */
export default async function setup(): Promise<() => Promise<void>> {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "fh-"));
  fs.chmodSync(scratch, 0o1777);
  process.env.TMPDIR = scratch;
  const cluster = findPostgres() || process.env.CI ? await startPostgres() : undefined;
  if (cluster) {
    await createTemplate(cluster.url);
    process.env.FARHAND_TEST_POSTGRES = cluster.url;
  } else {
    console.warn("No Postgres was found: tests use the embedded database, and those of several replicas are skipped.");
  }
  const sweep = cluster && repeat(testLog, "Dropping databases", 3000, () => dropAbandoned(cluster.url));
  return async () => {
    await sweep?.stop();
    await cluster?.stop();
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  };
}
