// The music's buttons and keys.

import "./bar.css";

import { fill, h, icon } from "../shell/dom";
import { LOUDEST, Player } from "./player";

const ICONS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  next: "M6 6v12l9-6zM18.5 6v12",
  note: "M9 18V6l10-2v12M9 18a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0zM19 16a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0z",
  speaker: "M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM16 9a4.2 4.2 0 0 1 0 6",
};

/** One for all pages, so that a track plays on from level to level. */
export const player = new Player();

/** Does what a key means to the music, and returns whether it means anything. */
export function musicKey(key: string): boolean {
  // `=` and `_` share their keys with `+` and `-`.
  if (key === "p") player.toggle();
  else if (key === "+" || key === "=") player.setVolume(player.volume + 1);
  else if (key === "-" || key === "_") player.setVolume(player.volume - 1);
  else if (key === "]") player.next();
  else return false;
  return true;
}

export function musicBar(signal: AbortSignal): HTMLElement {
  const button = (key: string, click: () => void) =>
    h("button", { class: "button quiet square", "aria-keyshortcuts": key, on: { click } });
  const [toggle, next] = [button("p", () => player.toggle()), button("]", () => player.next())];
  next.append(icon(ICONS.next));
  next.ariaLabel = "Next track";
  next.title = "Next track ( ] )";
  const volume = h("input", {
    type: "range",
    max: LOUDEST,
    "aria-label": "Volume",
    title: "Volume ( + and - )",
    on: { input: () => player.setVolume(volume.valueAsNumber) },
  });
  const title = h("span", { class: "music-title" });
  const bar = h(
    "section",
    { class: "music", "aria-label": "Music" },
    toggle,
    h("span", { class: "music-note" }, icon(ICONS.note)),
    title,
    next,
    icon(ICONS.speaker),
    volume,
  );
  const draw = () => {
    bar.classList.toggle("playing", player.isPlaying);
    toggle.ariaLabel = player.isPlaying ? "Pause the music" : "Play the music";
    toggle.title = `${toggle.ariaLabel} ( p )`;
    fill(toggle, icon(player.isPlaying ? ICONS.pause : ICONS.play));
    title.textContent = player.title;
    volume.value = String(player.volume);
  };
  player.addEventListener("change", draw, { signal });
  draw();
  return bar;
}
