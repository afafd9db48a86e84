import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { canMakeNamespaces, createNetwork, removeNetwork } from "./network.ts";

test.skipIf(!canMakeNamespaces())(
  "a box and a laptop on a private network work for a GitHub that cannot reach them (needs root and network namespaces)",
  { timeout: 400_000 },
  async () => {
    const prefix = `farhand-${process.pid}`;
    onTestFinished(() => removeNetwork(prefix));
    createNetwork(prefix);

    const recipe = [process.execPath, "--import", "tsx", path.join(import.meta.dirname, "recipe.ts"), prefix];
    const { stdout } = await promisify(execFile)("ip", ["netns", "exec", `${prefix}-outside`, ...recipe]);
    expect(JSON.parse(stdout)).toEqual({
      outcome: "done",
      machines: { T1: "laptop", T2: "box" },
      shop: expect.stringContaining("Math.round"),
      site: [expect.stringContaining("/ 100")],
    });
  },
);
