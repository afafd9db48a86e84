/** A small project with a real bug: a discount of 10 takes off ten times the price. */
export const files = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  "price.js": "export function discounted(price, percent) {\n  return price - price * percent;\n}\n",
  "price.test.js": `import assert from "node:assert";
import test from "node:test";
import { discounted } from "./price.js";

test("ten percent off", () => assert.equal(discounted(200, 10), 180));
`,
  "AGENTS.md": "Run the tests with `node --test`.\n",
  ".gitignore": "runs.log\n",
};
