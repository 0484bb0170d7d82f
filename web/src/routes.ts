// Each page's code is fetched when it is first visited.

import type { Route } from "./shell/router";

export const routes = new Map<string, Route>([
  ["", { section: "Puzzles", load: () => import("./packs/page") }],
  ["level", { section: "Puzzles", load: () => import("./level/page") }],
  ["sandbox", { section: "Sandbox", load: () => import("./sandbox/page") }],
  ["progress", { section: "Progress", load: () => import("./progress/page") }],
  ["blocks", { section: "Blocks", load: () => import("./blocks/page") }],
]);
