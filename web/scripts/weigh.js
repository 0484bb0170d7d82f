// What a first visit downloads.

import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { serve } from "./server.js";
import { builtSite } from "./tools.js";

/**
 * Opens the front page with an empty cache, goes to the first level and types there. Returns each file that the host
 * was asked for, with its size under gzip. The copy for offline use, which comes later, is not counted.
 * @param {import("@playwright/test").Browser} browser
 */
export async function weighFirstLevel(browser) {
  const folder = builtSite();
  /** @type {Map<string, number>} */
  const sizes = new Map();
  const server = await serve(folder, {
    asked: (name) => sizes.set(name, gzipSync(readFileSync(path.join(folder, name))).length),
  });
  const page = await browser.newPage({ serviceWorkers: "block" });
  try {
    await page.goto(server.url);
    await page.getByRole("link", { name: "Start with" }).click();
    await page.getByRole("textbox", { name: "Program" }).fill("x=y");
    await page.getByText("Shortest failing case").waitFor();
    await page.evaluate(() => document.fonts.ready.then(() => undefined));
    return sizes;
  } finally {
    await page.close();
    server.close();
  }
}
