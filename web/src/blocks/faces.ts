// One block, as a picture and in words. It always carries its letter, so colour is never the only sign.

import { h } from "../shell/dom";
import type { Face } from "./calls";

export function paint(element: HTMLElement, { sign, coming }: Face): void {
  element.dataset.sign = sign;
  element.classList.toggle("rotating", coming !== undefined);
}

export function block(face: Face): HTMLElement {
  const element = h("span", { class: "block" });
  paint(element, face);
  return element;
}

export function blocks(faces: readonly Face[]): HTMLElement {
  return h("span", { class: "blocks", "aria-hidden": "true" }, faces.map(block));
}

/** Capitals, since a screen reader takes a lone `a` for the article. */
function faceWords({ sign, coming }: Face): string {
  if (sign === ".") return "any block";
  if (/\d/.test(sign)) return `copy ${sign}`;
  const turns = coming?.map((next) => ` then ${next.toUpperCase()}`).join("");
  return turns === undefined ? sign.toUpperCase() : `(rotating ${sign.toUpperCase()}${turns})`;
}

export function inWords(faces: readonly Face[]): string {
  return faces.map(faceWords).join(" ") || "nothing";
}
