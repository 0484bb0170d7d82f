// Building elements. A string always becomes a text node, so nothing from a program, a pack or a link is markup.

export type Child = Node | string | false | null | undefined | readonly Child[];

type Listeners = { [Type in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Type]) => void };

export interface Attributes {
  on?: Listeners;
  /** Custom properties, such as `--tile`. */
  vars?: Record<`--${string}`, string | number>;
  /** `true` is an attribute with no value, and `false` is none. */
  [name: string]: string | number | boolean | object | undefined;
}

function nodes(child: Child): (Node | string)[] {
  if (typeof child === "string" || child instanceof Node) return [child];
  return child ? child.flatMap(nodes) : [];
}

/** `h("a", { href, class: "button" }, "Next")` */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  { on = {}, vars = {}, ...attributes }: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (typeof value === "string" || typeof value === "number") element.setAttribute(name, String(value));
  }
  for (const [type, listener] of Object.entries(on)) element.addEventListener(type, listener as EventListener);
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(name, String(value));
  fill(element, children);
  return element;
}

/** Replaces an element's children. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren();
  for (const node of nodes(children)) element.append(node);
}

/** A line drawing on a grid of 24, in the text's colour. Screen readers skip it. */
export function icon(path: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  return svg;
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
