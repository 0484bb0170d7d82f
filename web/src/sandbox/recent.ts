// The programs that were last edited in the sandbox, so that an example, a link or a second tab replaces none.

import { load, save } from "../shell/storage";
import { linkTo, type Sketch } from "./link";

const KEY = "sandbox";
const MOST_KEPT = 20;

/** Their links, the latest first. They are stored one to a line. */
export function recentLinks(): string[] {
  return (load(KEY) ?? "").split("\n").filter((link) => link.startsWith("#/sandbox?"));
}

/** Keeps `sketch` in the place of `earlier`, the link to its previous form. Returns its own link. */
export function remember(sketch: Sketch, earlier: string | undefined): string {
  const link = linkTo(sketch);
  const others = recentLinks().filter((other) => other !== earlier && other !== link);
  save(KEY, [link, ...others].slice(0, MOST_KEPT).join("\n"));
  return link;
}

export function queryOf(link: string): URLSearchParams {
  return new URLSearchParams(link.slice(link.indexOf("?")));
}
