// Each page's code is fetched when it is first visited.

import type { Route } from "./shell/router";

export const routes = new Map<string, Route>([
  ["", { section: "Puzzles", load: () => import("./pages/home") }],
  ["blocks", { section: "Blocks", load: () => import("./blocks/page") }],
]);
