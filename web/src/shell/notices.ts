// Messages under the site's header, which stay until they are dismissed. Good news also goes with its page.

import { h, icon } from "./dom";
import { CROSS } from "./icons";

export const notices = h("div", { class: "notices" });

const shown = new Map<string, HTMLElement>();

/** A notice replaces the last one on the same `topic`. */
export function notify(topic: string, tone: "good" | "warning" | "bad", message: string): void {
  withdraw(topic);
  const dismiss = h(
    "button",
    { class: "button quiet square", "aria-label": "Dismiss", on: { click: () => withdraw(topic) } },
    icon(CROSS),
  );
  const role = tone === "good" ? "status" : "alert";
  const notice = h("div", { class: `notice ${tone}` }, h("p", { role }, message), dismiss);
  shown.set(topic, notice);
  notices.append(notice);
  if (tone === "good") addEventListener("hashchange", () => notice.remove(), { once: true });
}

export function withdraw(topic: string): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
