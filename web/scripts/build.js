// Builds the whole site.

import { existsSync, mkdtempSync, rmSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import { buildPacks } from "./packs.js";
import { fail, web } from "./tools.js";
import { buildWasm } from "./wasm.js";

const USAGE = `Usage: npm run build -- [PACK...] [--only] [--output DIR]

  PACK          a pack's folder, a folder of packs, or a file from \`strew pack export\`
  --only        leave out the built-in packs
  --output DIR  where the site goes [default: web/dist]

STREW names a \`strew\` binary to export the packs with. Without it, one is built.`;

function parse() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        only: { type: "boolean" },
        output: { type: "string", short: "o" },
        help: { type: "boolean", short: "h" },
      },
    });
  } catch (error) {
    return fail(`${error instanceof Error ? error.message : String(error)}\n\n${USAGE}`);
  }
}

const { values, positionals } = parse();
if (values.help) {
  console.log(USAGE);
  process.exit();
}
if (values.only && positionals.length === 0) fail("--only leaves no packs; name at least one of your own");
if (!existsSync(path.join(web, "node_modules", "vite")))
  fail("the site's tools are missing; run `npm ci` in web/ first");
const { buildSite, checkReplaceable } = await import("./site.js");

/** npm runs a script in web/, and says where the user was. */
const resolve = (/** @type {string} */ name) => path.resolve(process.env.INIT_CWD ?? ".", name);
const output = values.output === undefined ? path.join(web, "dist") : resolve(values.output);
checkReplaceable(output);
buildWasm();
const packs = mkdtempSync(path.join(web, "generated", "packs-"));
process.on("exit", () => rmSync(packs, { recursive: true, force: true }));
const folders = buildPacks(packs, positionals.map(resolve), !values.only);
await buildSite(output, packs);
console.log(`Built the site in ${output}, with the packs ${folders.join(", ")}.`);
