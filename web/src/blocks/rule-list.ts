// The rules: a button for each replacement.

import { fill, h, icon } from "../shell/dom";
import type { Action, Face, Replacement, View } from "./calls";
import { blocks, inWords } from "./faces";
import { ICONS } from "./icons";

const NUMBER_KEYS = 9;

export interface Choice extends Replacement {
  pattern: Face[];
}

/** Every replacement, in the order by which the game numbers them. */
export function choicesOf(view: View): Choice[] {
  return view.rules.flatMap(({ pattern, replacements }) => replacements.map((it) => ({ ...it, pattern })));
}

export function choiceWords({ pattern, pieces }: Choice): string {
  return `${inWords(pattern)} becomes ${inWords(pieces)}`;
}

export class RuleList {
  readonly element: HTMLElement;
  private readonly buttons: HTMLButtonElement[];
  private readonly cycles = h("div", { class: "cycles" });
  private choices: Choice[];

  constructor(view: View, act: (action: Action) => void) {
    this.choices = choicesOf(view);
    this.buttons = this.choices.map((_, index) =>
      h("button", {
        class: "choice",
        "aria-keyshortcuts": index < NUMBER_KEYS && index + 1,
        on: {
          click: () => act(this.choices[index]?.isPicked ? "confirm" : { pick: index }),
          focus: () => this.choices[index]?.isCursor || act({ aim: index }),
        },
      }),
    );
    const longest = (lengths: number[]) => lengths.reduce((most, length) => Math.max(most, length), 1);
    const vars = {
      "--pattern": longest(this.choices.map(({ pattern }) => pattern.length)),
      // The word "nothing" is about two blocks wide.
      "--widest": longest(this.choices.map(({ pattern, pieces }) => pattern.length + (pieces.length || 2))),
    };
    this.element = h(
      "section",
      { class: "rule-list", "aria-label": "Rules", vars },
      h("div", { class: "choices" }, this.buttons),
      this.cycles,
    );
  }

  focusCursor(options: FocusOptions): void {
    this.buttons[this.choices.findIndex((choice) => choice.isCursor)]?.focus(options);
  }

  draw(view: View): void {
    this.choices = choicesOf(view);
    this.choices.forEach((choice, index) => {
      const button = this.buttons[index];
      if (!button) return;
      button.ariaPressed = String(choice.isPicked);
      button.ariaDisabled = String(!choice.canApply);
      button.classList.toggle("hinted", choice.isHinted);
      const label = choiceWords(choice) + (choice.isHinted ? ", hinted" : "");
      // Replacing what is under a pointer, between its press and its release, would lose the click.
      if (button.ariaLabel === label) return;
      button.ariaLabel = label;
      fill(
        button,
        index < NUMBER_KEYS && h("span", { class: "number", "data-text": index + 1 }),
        blocks(choice.pattern),
        icon(ICONS.on),
        choice.pieces.length > 0 ? blocks(choice.pieces) : h("em", {}, "nothing"),
        choice.isHinted && h("span", { class: "hint-tag", "data-text": "hint" }),
      );
    });
    const cycle = (faces: Face[]) => {
      const words = faces.map(({ sign }) => sign.toUpperCase()).join(", then ");
      return h("p", {}, h("span", { class: "label" }, "Cycle"), blocks(faces), h("span", { class: "unseen" }, words));
    };
    fill(this.cycles, view.cycles.map(cycle));
  }
}
