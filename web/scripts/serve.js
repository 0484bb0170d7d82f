// Serves the built site until Ctrl-C.

import { existsSync } from "node:fs";
import path from "node:path";

import { serve } from "./server.js";
import { fail, web } from "./tools.js";

const folder = path.join(web, "dist");
if (!existsSync(path.join(folder, "index.html"))) fail("the site is not built yet; run `npm run build` first");
try {
  const { url } = await serve(folder, { port: Number(process.env.PORT ?? 8000) });
  console.log(`The site is at ${url} until you press Ctrl-C.`);
} catch (error) {
  fail(`cannot serve the site (${String(error)}); set PORT to choose another port`);
}
