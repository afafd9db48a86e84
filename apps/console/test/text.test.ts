import { createPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diffFiles } from "../src/ui/diff-lines.ts";
import { output, safeUrl, visible } from "../src/ui/format.ts";

test("control characters and direction overrides are spelled out", () => {
  expect(visible("a\u001b[2Jb\rc\u202ed\r\n\te")).toBe("a␛[2Jb␍c<U+202E>d\n\te");
  expect(output("\u001b[31mred\u001b[0m")).toBe("red");
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => !/(?![\n\t])[\p{Cc}\u202a-\u202e]/u.test(visible(text))),
    { seed: 1 },
  );
});

test("only web and mail addresses become links", () => {
  const given = [
    "https://example.org",
    "MAILTO:a@example.org",
    "javascript:alert(1)",
    " https://x",
    "//x",
    "data:,",
    "/auth",
  ];
  expect(given.filter(safeUrl)).toEqual(["https://example.org", "MAILTO:a@example.org"]);
});

test("each line of a diff carries the number that it has in its file", () => {
  const file = fc.array(fc.constantFrom("a", "b", "", "-- a", "++ b", "@@ -1 +1 @@", "diff --git a/x b/x", "index 1"));
  fc.assert(
    fc.property(file, file, (before, after) => {
      const [from, to] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(""));
      const lines = diffFiles(createPatch("f", from, to)).flatMap((each) => each.lines);
      for (const line of lines) {
        if (line.before) expect(line.text.slice(1)).toBe(before[line.before - 1]);
        if (line.after) expect(line.text.slice(1)).toBe(after[line.after - 1]);
      }
      const total = (sign) => lines.filter((line) => line.sign === sign).length;
      expect(total("+") - total("-")).toBe(after.length - before.length);
    }),
    { seed: 1 },
  );
});

test("a diff that was cut short keeps its files and its note", () => {
  const patch =
    "diff --git a/my file b/my file\nindex 1..2\n--- a/my file\n+++ b/my file\n@@ -1,9 +1,9 @@\n-a\n+b\n[cut here]\n";
  const [file] = diffFiles(patch);
  expect(file.name).toBe("my file");
  expect(file.lines.map(({ text }) => text)).toEqual(["@@ -1,9 +1,9 @@", "-a", "+b", "[cut here]"]);
});
