import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Journal } from "../src/daemon/journal.ts";

test("an Assignment's end drops its own keys, each once it is acknowledged, and no others", () => {
  const folder = mkdtempSync(join(tmpdir(), "journal-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const journal = new Journal(join(folder, "journal.jsonl"));
  const calls = [
    { id: "acknowledged", ticket: "T1", assignment: 1 },
    { id: "late", ticket: "T1", assignment: 1 },
    { id: "next", ticket: "T1", assignment: 2 },
    { id: "other", ticket: "T2", assignment: 1 },
  ];
  const known = (reader = journal) => calls.map(({ id }) => id).filter((id) => reader.find(id));
  for (const call of calls) journal.finish(call, { status: "done", text: "" });
  for (const id of ["acknowledged", "next", "other"]) journal.acknowledge(id);
  journal.forget("T1", 1);
  expect([known(), journal.unacknowledged().map(({ id }) => id)]).toEqual([["late", "next", "other"], ["late"]]);
  journal.acknowledge("late");
  expect(known()).toEqual(["next", "other"]);
  journal.forget("T1", 2);
  expect([known(), known(new Journal(journal.file))]).toEqual([["other"], ["other"]]);
});
