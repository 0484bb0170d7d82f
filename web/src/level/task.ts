// What a level asks for: its words, its examples, its par and its hints.

import type { Level } from "../engine/calls";
import { prose } from "../packs/prose";
import { h, icon } from "../shell/dom";
import { ARROW, BULB } from "../shell/icons";
import { counted } from "../shell/words";
import { strip } from "../tiles/strip";

export function examples(level: Level, watch: (input: string) => void): HTMLElement {
  const items = level.examples.map(({ input, strips: [given, expected] }) => {
    const attributes = { class: "example", title: "Step through this input", on: { click: () => watch(input) } };
    const outcome = h("span", {}, icon(ARROW), h("span", { class: "unseen" }, " gives "), strip(expected));
    return h("li", {}, h("button", attributes, strip(given), outcome));
  });
  return h("section", { hidden: items.length === 0 }, h("h2", { class: "label" }, "Examples"), h("ul", {}, items));
}

export function terms({ par, par_standing, unusual_limits }: Level): HTMLElement {
  return h(
    "section",
    { class: "terms", hidden: par === null && unusual_limits === null },
    par !== null && h("p", {}, h("b", {}, `Par: ${counted(par, "rule")}.`), " ", par_standing),
    unusual_limits !== null && h("p", {}, h("b", {}, "Limits:"), ` ${unusual_limits}.`),
  );
}

export class Hints {
  readonly element: HTMLElement;
  private readonly list = h("ol", { class: "hints", "aria-label": "Hints" });
  private readonly words = h("span");
  private readonly button: HTMLElement;

  constructor(
    private readonly hints: string[],
    reveal: () => void,
  ) {
    const click = () => {
      reveal();
      this.list.querySelector<HTMLElement>("li:last-child")?.focus();
    };
    this.button = h("button", { class: "button small", on: { click } }, icon(BULB), this.words);
    this.element = h("section", { hidden: hints.length === 0 }, this.list, h("div", {}, this.button));
  }

  show(count: number): void {
    for (const hint of this.hints.slice(this.list.children.length, count)) {
      this.list.append(h("li", { tabindex: -1 }, prose(hint)));
    }
    this.list.hidden = count === 0;
    this.button.hidden = count >= this.hints.length;
    this.words.textContent = `Show hint ${count + 1} of ${this.hints.length}`;
  }
}
