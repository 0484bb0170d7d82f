// The page and the command line say the same of every program that is stored with a built-in pack.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

import { expect, test } from "../support";
import { root, strew, verdict, write } from "./support";

interface Manifest {
  levels: { name: string; luaFile?: string; casesFile?: string }[];
}

for (const pack of readdirSync(path.join(root, "packs"))) {
  test(`verdicts and steps in ${pack} are the command line's`, async ({ page }) => {
    test.slow();
    const folder = path.join(root, "packs", pack);
    const untried = new Set(readdirSync(path.join(folder, "solutions"), { recursive: true, encoding: "utf8" }));
    untried.delete("wrong");
    for (const level of (JSON.parse(readFileSync(path.join(folder, "pack.json"), "utf8")) as Manifest).levels) {
      const stem = path.parse(level.luaFile ?? level.casesFile ?? "").name;
      await page.goto(`#/level/${pack}/${stem}`);
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(level.name);
      const own = [...untried].filter((name) => path.basename(name).split(/[-._]/)[0] === stem);
      expect(own).toContain(`${stem}.txt`);
      for (const name of own) {
        untried.delete(name);
        const source = readFileSync(path.join(folder, "solutions", name), "utf8");
        await write(page, source);
        const printed = strew(["-l", `${pack}/${stem}`, "--no-save", "-"], source);
        const [, title = "", counts = ""] = /^(.+?): (.+)\./.exec(printed) ?? [];
        const shown = verdict(page).and(page.locator("[aria-busy=false]")).getByRole("status");
        const isRight = path.dirname(name) !== "wrong";
        if (title === "Accepted" && !isRight) {
          await expect(shown, name).toContainText("but verifying found an input that fails");
        } else {
          await expect(shown, name).toContainText(title + counts, { ignoreCase: true });
          expect(title === "Accepted", name).toBe(isRight);
        }
        const input = /^ {2}input +"([^…\n]+)"$/m.exec(printed)?.[1];
        if (input !== undefined) await expect(page.getByLabel("Input"), name).toHaveValue(input);
      }
    }
    expect([...untried]).toEqual([]);
  });
}
