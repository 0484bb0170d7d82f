// Running the other programs that the site is built and tested with.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const web = fileURLToPath(new URL("..", import.meta.url));

/** @type {(message: string) => never} */
export const fail = (message) => {
  console.error(`error: ${message}`);
  process.exit(1);
};

/**
 * Runs a program to its end, and returns what it printed.
 * @param {string} program
 * @param {string[]} args
 * @param {string} cwd
 */
export function run(program, args, cwd) {
  const result = spawnSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", 2], maxBuffer: 1 << 30 });
  if (result.error) fail(`cannot run ${program}: ${result.error.message}`);
  if (result.status !== 0) fail(`\`${program} ${args.join(" ")}\` failed`);
  return result.stdout;
}

/** The browser for tests: the one in CHROMIUM, or the first on PATH. */
export function chromiumPath() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  return process.env.CHROMIUM ?? found ?? fail("Chromium is not on PATH; install it, or give its path in CHROMIUM");
}

/** How tests and the benchmark start it. The flags keep it from calling home. */
export function launchOptions() {
  return { executablePath: chromiumPath(), args: ["--disable-gpu", "--disable-quic", "--disable-sync"] };
}
