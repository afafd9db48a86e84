import type { Files } from "./javascript.ts";

export interface Task {
  title: string;
  asked: string;
  files: Files;
  /** A module that the Worker never sees, and that throws unless the work is right. */
  hidden: string;
}

const imports = (names: string, file: string): string => `import { ${names} } from "./src/${file}.js";\n`;

export const TASKS: Task[] = [
  {
    title: "Fix a bug",
    asked: "With 11 products and 5 a page, the last product is on no page. And an empty list must still have one page.",
    files: {
      "src/pages.js": `export function pageCount(items, size) {
  return Math.round(items.length / size);
}

/** Pages count from 1. */
export function page(items, size, number) {
  if (number < 1 || number > pageCount(items, size)) throw new RangeError("No such page");
  return items.slice((number - 1) * size, number * size);
}
`,
      "test.js": `${imports("page", "pages")}\nassertEqual(page([1, 2, 3, 4], 2, 2), [3, 4]);\n`,
    },
    hidden: `${imports("page, pageCount", "pages")}
      const items = Array.from({ length: 11 }, (_, n) => n);
      assertEqual([pageCount(items, 5), pageCount(items, 11), pageCount([], 5)], [3, 1, 1]);
      assertEqual([page(items, 5, 3), page([], 5, 1)], [[10], []]);`,
  },
  {
    title: "Add a feature",
    asked:
      'Let parseDuration take several parts, such as "1h30m" or "2m 15s". Anything malformed must still give null.',
    files: {
      "src/duration.js": `const SECONDS = { h: 3600, m: 60, s: 1 };

/** In seconds, or null. */
export function parseDuration(text) {
  const match = /^(\\d+)([hms])$/.exec(text);
  return match && Number(match[1]) * SECONDS[match[2]];
}
`,
      "test.js": `${imports("parseDuration", "duration")}\nassertEqual(["2h", "soon"].map(parseDuration), [7200, null]);\n`,
    },
    hidden: `${imports("parseDuration", "duration")}
      assertEqual(["1h30m", "2m 15s", "1h 1m1s", "45s", "0s"].map((text) => parseDuration(text)), [5400, 135, 3661, 45, 0]);
      for (const text of ["", "1h30", "h", "1h x 5m", "5d"]) assertEqual(parseDuration(text), null);`,
  },
  {
    title: "Find a cause",
    asked: "After one customer uses a coupon, the next customer gets the lower price too. Please fix it.",
    files: {
      "src/catalogue.js": `const PRODUCTS = { mug: { cents: 1000 }, cap: { cents: 2000 } };

export const findProduct = (name) => PRODUCTS[name];
`,
      "src/coupons.js": `export function applyCoupon(lines, percent) {
  for (const line of lines) line.product.cents -= Math.round((line.product.cents * percent) / 100);
  return lines;
}
`,
      "src/cart.js": `import { findProduct } from "./catalogue.js";
import { applyCoupon } from "./coupons.js";

export function total(names, percent = 0) {
  const lines = applyCoupon(names.map((name) => ({ product: findProduct(name) })), percent);
  return lines.reduce((sum, line) => sum + line.product.cents, 0);
}
`,
      "test.js": `${imports("total", "cart")}\nassertEqual(total(["mug", "cap"]), 3000);\n`,
    },
    hidden: `${imports("total", "cart")}
      assertEqual([total(["mug"], 10), total(["mug"]), total(["cap", "cap"], 50), total(["cap"])], [900, 1000, 2000, 2000]);`,
  },
];
