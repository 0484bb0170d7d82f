// Builds the whole site into dist/.

import { build } from "vite";

import { web } from "./tools.js";
import { buildWasm } from "./wasm.js";

buildWasm();
await build({ root: web });
