import { h } from "../shell/dom";
import type { Page } from "../shell/router";

export function open(): Page {
  return { title: "Puzzles", content: h("div", { class: "page" }, h("h1", {}, "Puzzles")) };
}
