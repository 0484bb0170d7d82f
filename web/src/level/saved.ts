// A player's other programs for a level: their bests, and drafts that were set aside.

import type { Pass, Standing } from "../engine/calls";
import { fill, h, icon } from "../shell/dom";
import { CROSS } from "../shell/icons";
import { counted } from "../shell/words";

export class SavedPrograms {
  private readonly list = h("ul", { class: "saved" });
  readonly element = h("section", {}, h("h2", { class: "label" }, "Your programs"), this.list);
  private drawn = "";

  constructor(
    private readonly load: (source: string) => void,
    private readonly discard: (source: string) => void,
  ) {}

  show({ bests, drafts }: Standing): void {
    const others = drafts.slice(1);
    // Drawing again at each keystroke would be wasted.
    const wanted = JSON.stringify([bests, others]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    const passes: [string, Pass][] = [];
    if (bests?.fewest_rules.solution === bests?.fewest_steps.solution) {
      if (bests) passes.push(["Best", bests.fewest_rules]);
    } else if (bests) {
      passes.push(["Fewest rules", bests.fewest_rules], ["Fewest steps", bests.fewest_steps]);
    }
    this.element.hidden = passes.length + others.length === 0;
    fill(
      this.list,
      passes.map(([name, { rules, steps, solution }]) =>
        this.item(name, h("span", {}, `${counted(rules, "rule")}, ${counted(steps, "step")}`), solution),
      ),
      others.map((draft, index) => {
        const name = `Draft ${index + 1}`;
        const on = { click: () => this.discard(draft) };
        const item = this.item(name, h("code", {}, draft.slice(0, 80)), draft);
        item.append(h("button", { class: "button quiet small", "aria-label": `Discard ${name}`, on }, icon(CROSS)));
        return item;
      }),
    );
  }

  private item(name: string, detail: HTMLElement, source: string): HTMLElement {
    const on = { click: () => this.load(source) };
    const load = h("button", { class: "button small", "aria-label": `Load ${name}`, on }, "Load");
    return h("li", {}, h("b", {}, name), detail, load);
  }
}
