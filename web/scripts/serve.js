// Serves the built site until Ctrl-C.

import { serve } from "./server.js";
import { builtSite, fail } from "./tools.js";

try {
  const { url } = await serve(builtSite(), { port: Number(process.env.PORT ?? 8000) });
  console.log(`The site is at ${url} until you press Ctrl-C.`);
} catch (error) {
  fail(`cannot serve the site (${String(error)}); set PORT to choose another port`);
}
