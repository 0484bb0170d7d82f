import { readFileSync } from "node:fs";
import path from "node:path";

import type { Page } from "@playwright/test";

import { expect, test } from "../support";
import { button, drop, expectProgram, root, sandboxLink, write } from "./support";

const output = (page: Page) => page.locator(".result-body > :first-child");

async function choose(page: Page, name: string): Promise<void> {
  await page.getByText("Examples and recent").click();
  await page.getByRole("link", { name }).click();
}

test("every dialect has an example, and each does what its name says", async ({ page }) => {
  await page.goto("#/sandbox");
  const dialects = new Set<string>();
  const examples = [
    ["Binary to tally marks", "|".repeat(22)],
    ["Is it a palindrome?", "yes"],
    ["Count in binary", "10100"],
    ["Greatest common divisor", "111111"],
    ["Double each letter", "aabbbbaa"],
    ["A loop that never ends", /^Never halts: lines 2, 3, 4 and 5 bring the same string back/],
    ["Sort letters", "aaaabbbbcccc"],
  ] as const;
  for (const [name, expected] of examples) {
    await choose(page, name);
    await expect(output(page)).toHaveText(expected);
    await expect(page.locator(".remarks")).toBeHidden();
    dialects.add(await page.getByLabel("Dialect").inputValue());
  }
  await page.getByText("Examples and recent").click();
  await expect(page.locator(".menu li")).toHaveCount(examples.length);
  expect([...dialects].sort()).toEqual((await page.getByLabel("Dialect").locator("option").allTextContents()).sort());
});

test("a link carries the program, the input and the dialect to another browser", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("#/sandbox");
  const source = "# 100% & more?\n*+ -> 茶 &v=2#";
  await page.getByLabel("Dialect").selectOption("markov");
  await write(page, source);
  await page.getByLabel("Input").fill("a *+");
  await button(page, "Copy link").click();
  await expect(page.getByText("The link is copied.")).toBeVisible();
  const link = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  expect(link.search).toBe("");
  const other = await browser.newPage({ serviceWorkers: "block" });
  await other.goto(link.href);
  await expectProgram(other, source);
  await expect(output(other)).toHaveText("a 茶 &v=2#");
  await other.close();
});

test("a link of version 1 opens", async ({ page }) => {
  await page.goto(readFileSync(path.join(root, "web/tests/data/link-v1.txt"), "utf8").trim());
  await expectProgram(page, "(start)a=(end)b\n=(return)done");
  await expect(output(page)).toHaveText("A rule still matches at the limit of 2 steps.");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByRole("button", { name: "Allow 2,000,000 steps" }).click();
  await expect(output(page)).toHaveText("done");
});

test("a bad link says what is wrong, and gives what it has", async ({ page }) => {
  for (const [query, said] of [
    ["input=a&program=a%3Db%0Ac%3", "cut short"],
    ["input=a&program=a%3Db&v=2", "another version"],
    ["dialect=thue&input=a&program=a%3Db&v=1", "a dialect that is not known"],
    ["input=a%0A&program=a%3Db&v=1", "line breaks are left out"],
    ["steps=-1&input=a&program=a%3Db&v=1", "is not a number"],
  ] as const) {
    await page.goto(`#/sandbox?${query}`);
    await expect(page.getByRole("alert")).toContainText(said);
    await expect(output(page)).toHaveText("b");
  }
});

test("one's own program outlasts a reload, an example and a link", async ({ page }) => {
  await page.goto(sandboxLink("a=b", "aaa"));
  await write(page, "a=mine");
  await expect(page).toHaveURL(/#\/sandbox$/);
  await page.goBack();
  await expect(output(page)).toHaveText("bbb");
  await page.goForward();
  await expect(output(page)).toHaveText("mineminemine");
  await page.reload();
  await expect(output(page)).toHaveText("mineminemine");
  await page.goto(sandboxLink("x=y", "x"));
  await expect(output(page)).toHaveText("y");
  await write(page, "x=z");
  await choose(page, "a=mine");
  await expect(output(page)).toHaveText("mineminemine");
});

test("a program in another dialect can be read as that, and a file's extension chooses it", async ({ page }) => {
  await page.goto(sandboxLink("a -> b\nb -> .c", "a"));
  await page.getByRole("button", { name: "Read it as" }).click();
  await expect(output(page)).toHaveText("c");
  await drop(page.getByRole("main"), "mine.mao", "\ufeff::hello\r\n");
  await expect(output(page)).toHaveText("hello");
  await expect(page.getByLabel("Dialect")).toHaveValue("mao");
});
