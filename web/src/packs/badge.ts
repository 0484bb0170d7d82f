import "./badge.css";

import type { Standing } from "../engine/calls";
import { h, icon } from "../shell/dom";
import { ALERT, CHECK, STAR } from "../shell/icons";

const BADGES = {
  solved: ["Solved", CHECK],
  at_par: ["At par", STAR],
  under_par: ["Under par", STAR],
  outdated: ["Changed since", ALERT],
} as const;

/** Nothing, for a level that is not solved. */
export function badge(state: Standing["state"]): HTMLElement | null {
  if (state === "open") return null;
  const [words, path] = BADGES[state];
  return h("span", { class: "badge", "data-state": state }, icon(path), words);
}
