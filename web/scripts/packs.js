// Exports the site's packs into a folder: a file for each, and an index that holds them without their cases.

import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { fail, run, strewPath } from "./tools.js";

/** @typedef {{exportVersion?: number, id: string, folder: string, levels: object[]}} Exported */

const CASE_FIELDS = ["examples", "cases", "furtherCases"];

/**
 * @param {string} file
 * @returns {{text: string, pack: Exported}}
 */
function read(file) {
  const text = readFileSync(file, "utf8");
  try {
    /** @type {unknown} */
    const json = JSON.parse(text);
    const pack = /** @type {Exported} */ (json);
    if (pack.exportVersion !== undefined) return { text, pack };
  } catch {
    // The message below covers this too.
  }
  return fail(`${file} is neither a pack's folder nor a file that \`strew pack export\` wrote`);
}

/**
 * With no arguments, those that are built in. It runs in an empty folder and home, so that it finds no others.
 * @param {string[]} folders
 */
function exported(...folders) {
  const empty = mkdtempSync(path.join(tmpdir(), "strew-"));
  process.on("exit", () => rmSync(empty, { recursive: true, force: true }));
  const files = run(strewPath(), ["pack", "export", "-o", ".", ...folders], empty, { STREW_HOME: empty });
  return files
    .trim()
    .split("\n")
    .map((file) => read(path.join(empty, file)));
}

/**
 * @param {string} generated the folder to write to
 * @param {string[]} own packs' folders, folders of packs, and exported files; they come first on the site
 * @param {boolean} withBuiltIn
 */
export function buildPacks(generated, own, withBuiltIn) {
  const packs = own.flatMap((place) => {
    if (!existsSync(place)) fail(`${place}: no such file or folder`);
    return statSync(place).isDirectory() ? exported(place) : [read(place)];
  });
  /** @type {(pack: Exported) => boolean} */
  const isTaken = ({ id, folder }) => packs.some(({ pack }) => pack.id === id || pack.folder === folder);
  const twin = packs.find(({ pack }, index) => packs.findIndex((it) => it.pack.folder === pack.folder) < index);
  if (twin)
    fail(`two packs have a folder named ${twin.pack.folder}, which must tell them apart in the site's addresses`);
  if (withBuiltIn) packs.push(...exported().filter(({ pack }) => !isTaken(pack)));

  mkdirSync(path.join(generated, "packs"), { recursive: true });
  const index = packs.map(({ text, pack }, number) => {
    const file = `pack-${number + 1}.json`;
    writeFileSync(path.join(generated, "packs", file), text);
    const levels = pack.levels.map((it) =>
      Object.fromEntries(Object.entries(it).filter(([name]) => !CASE_FIELDS.includes(name))),
    );
    return { folder: pack.folder, file, manifest: { ...pack, levels } };
  });
  writeFileSync(path.join(generated, "packs.json"), JSON.stringify(index));
  return index.map(({ folder }) => folder);
}
