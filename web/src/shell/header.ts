// The bar at the top of every page.

import { h, icon } from "./dom";
import { href } from "./router";
import { load, save, watch } from "./storage";

const SECTIONS = [
  ["Puzzles", href()],
  ["Sandbox", href("sandbox")],
  ["Blocks", href("blocks")],
  ["Progress", href("progress")],
] as const;

function themeButton(): HTMLElement {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (load("theme") ?? (systemIsDark.matches ? "dark" : "light")) === "dark";
  const apply = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    button.setAttribute("aria-pressed", String(isDark()));
  };
  const click = () => {
    save("theme", isDark() ? "light" : "dark");
    apply();
  };
  const moon = icon("M20 14.5A8.5 8.5 0 0 1 9.5 4a8.5 8.5 0 1 0 10.5 10.5z");
  const button = h("button", { class: "button quiet square", "aria-label": "Dark theme", on: { click } }, moon);
  systemIsDark.addEventListener("change", apply);
  watch("theme", apply);
  apply();
  return button;
}

export function siteHeader(main: HTMLElement): { element: HTMLElement; mark: (section?: string) => void } {
  const links = SECTIONS.map(([name, address]) => h("a", { href: address }, name));
  const element = h(
    "header",
    { class: "site-header" },
    h("button", { class: "button skip", on: { click: () => main.focus() } }, "Skip to the page"),
    h("a", { class: "wordmark", href: href() }, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "strew")),
    h("nav", { "aria-label": "Site" }, links),
    themeButton(),
  );
  const mark = (section?: string) => {
    for (const link of links) link.ariaCurrent = link.textContent === section ? "page" : null;
  };
  return { element, mark };
}
