// Measures the built site: the size of a first visit, and the time from a keystroke to its verdict.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "@playwright/test";

import { serve } from "./server.js";
import { builtSite, launchOptions, web } from "./tools.js";
import { weighFirstLevel } from "./weigh.js";

/** This much of the end of each stored solution is typed, a key at a time. */
const KEYS = 8;
/** The milliseconds between a verdict and the next key, as a quick typist leaves. */
const PAUSE = 120;

/** Runs in the page. The time is from the key's own time stamp until the frame with its verdict has been drawn. */
function timeNextKey() {
  /** @type {Promise<number>} */
  const time = new Promise((resolve) => {
    const card = document.querySelector(".verdict") ?? document.body;
    const keydown = (/** @type {KeyboardEvent} */ { timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (card.matches("[aria-busy=true], [data-verdict=slow]")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(card, { attributes: true });
    };
    addEventListener("keydown", keydown, { once: true, capture: true });
  });
  return { time };
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} address
 * @param {string} solution
 */
async function timeTyping(page, address, solution) {
  const settled = () => page.locator(".verdict[aria-busy=false]").waitFor();
  const old = await page.$("main > *");
  await page.goto(address);
  await old?.waitForElementState("hidden");
  await page.getByRole("textbox", { name: "Program" }).fill(solution.slice(0, -KEYS));
  await settled();
  const times = [];
  for (const key of solution.slice(-KEYS)) {
    const timer = await page.evaluateHandle(timeNextKey);
    await sleep(PAUSE);
    await page.keyboard.type(key);
    times.push(await timer.evaluate(({ time }) => time));
  }
  await page.locator(".verdict[data-verdict=accepted]").waitFor();
  return times;
}

/** @param {number[]} times */
function summary(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) => (sorted[Math.ceil(share * sorted.length) - 1] ?? NaN).toFixed(0);
  return `${sorted.length} keys; median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, slowest ${at(1)} ms`;
}

const [site, packs] = [builtSite(), path.join(web, "..", "packs")];
const [browser, server] = await Promise.all([chromium.launch(launchOptions()), serve(site)]);
const bytes = [...(await weighFirstLevel(browser)).values()].reduce((sum, size) => sum + size);
console.log(`The front page and the first level: ${Math.round(bytes / 1000)} KB under gzip`);

const page = await browser.newPage({ serviceWorkers: "block" });
const chosen = process.argv.slice(2);
const all = [];
for (const pack of chosen.length > 0 ? chosen : readdirSync(packs)) {
  const [folder, times] = [path.join(packs, pack, "solutions"), /** @type {number[]} */ ([])];
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".txt"))) {
    const solution = readFileSync(path.join(folder, file), "utf8").trimEnd();
    times.push(...(await timeTyping(page, `${server.url}#/level/${pack}/${path.parse(file).name}`, solution)));
  }
  console.log(`${pack}: ${summary(times)}`);
  all.push(...times);
}
console.log(`From a keystroke to its verdict: ${summary(all)}`);
await browser.close();
server.close();
