import fs from "node:fs";
import path from "node:path";
import axe from "axe-core";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";

/** The headless shell is Chromium without its own window and tabs, and takes half the processor time. */
export const chromiumPath = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name)))
  .concat("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
  .find((file) => fs.existsSync(file));

export const DESKTOP = { width: 1360, height: 820 };
export const PHONE = { width: 390, height: 780 };

export const launch = () =>
  chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });

/** A browser profile of its own. What should never happen on any page is added to `faults`. */
export async function newProfile(browser: Browser, url: string, faults: string[]) {
  const context = await browser.newContext({ baseURL: url, viewport: DESKTOP, reducedMotion: "reduce" });
  context.setDefaultTimeout(30_000);
  context.on("weberror", (fault) => faults.push(`${fault.page()?.url()}: ${fault.error().message}`));
  context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  return context;
}

type Scope = Page | Locator;

export const see = (scope: Scope, text: string | RegExp) =>
  scope.getByText(text).filter({ visible: true }).first().waitFor();
export const gone = (locator: Locator) => locator.waitFor({ state: "hidden" });
export const press = (scope: Scope, name: string | RegExp) => scope.getByRole("button", { name, exact: true }).click();
export const follow = (scope: Scope, name: string | RegExp) => scope.getByRole("link", { name, exact: true }).click();
export const field = (scope: Scope, name: string) => scope.getByRole("textbox", { name, exact: true });
export const row = (scope: Scope, text: string | RegExp) => scope.getByRole("listitem").filter({ hasText: text });
export const dialog = (page: Page) => page.getByRole("dialog");

/** Goes by the sidebar, as a person would. */
export const go = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).click();

export async function pick(page: Page, menu: string, item: string) {
  await press(page, menu);
  await page.getByRole("menuitem", { name: item }).click();
}

export async function send(scope: Scope, name: string, text: string) {
  await field(scope, name).fill(text);
  await field(scope, name).press("Enter");
}

export async function signIn(page: Page, link: string) {
  await page.goto(link);
  await press(page, /^(Continue|Accept the invitation)$/);
  await page.getByRole("navigation", { name: "Main" }).waitFor();
}

const LOOKS = [
  ["light", "desktop"],
  ["dark", "phone"],
  ["dark", "desktop"],
  ["light", "phone"],
] as const;
let inspections = 0;

/**
 * What is wrong with the page as it stands: axe's serious findings, and any sideways scrolling. To save time the
 * looks take turns. With FARHAND_SCREENSHOTS=FOLDER, all four are checked and saved.
 */
export async function inspect(page: Page, name: string): Promise<string[]> {
  const folder = process.env.FARHAND_SCREENSHOTS;
  const found: string[] = [];
  await gone(page.getByRole("status", { name: "Loading" }).first());
  if (!(await page.evaluate("Boolean(window.axe)"))) {
    await page.evaluate(axe.source);
    // A colour that is still fading has no fixed contrast.
    await page.addStyleTag({ content: "* { transition: none !important }" });
  }
  for (const [colorScheme, size] of folder ? LOOKS : [LOOKS[inspections++ % LOOKS.length]]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size === "phone" ? PHONE : DESKTOP);
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
    if (folder) await page.screenshot({ path: path.join(folder, `${name}.${size}.${colorScheme}.png`) });
    const problems = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"] });
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      const wide = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
      return [
        ...wide,
        ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`),
      ];
    });
    found.push(...problems.map((problem) => `${name} (${size}, ${colorScheme}): ${problem}`));
  }
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(DESKTOP);
  return found;
}
