import fs from "node:fs";
import path from "node:path";
import { scratchFolder } from "@farhand/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { outage } from "../../apps/watchdog/src/checks.ts";
import { Ledger, readState } from "../../apps/watchdog/src/ledger.ts";

test("an incident that could not be written is written once the disk allows, and the fault is told once", () => {
  const complaints = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => complaints.mockRestore());
  const folder = scratchFolder("ledger");
  const file = path.join(folder, "incidents.json");
  const ledger = new Ledger(file, ["log"]);
  fs.rmdirSync(folder);
  const incident = ledger.raise(outage("server", "Refused."));
  ledger.save();
  expect(complaints).toHaveBeenCalledOnce();

  fs.mkdirSync(folder);
  ledger.save();
  expect(readState(file).incidents).toEqual([incident]);
});
