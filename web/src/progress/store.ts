// Progress and drafts, kept as the text of a progress.json. Only the library reads or changes that text.

import type { Improvement, Pass, Place, Standings } from "../engine/calls";
import { library } from "../engine/library";
import { runners, type Setup } from "../engine/runner";
import { messageOf, notify, withdraw } from "../shell/notices";
import { load, loadSaved, save, watch } from "../shell/storage";

const KEY = "progress";
const NOTHING = `{"version": 1, "packs": {}}`;

const changes = new EventTarget();
export const announce = () => changes.dispatchEvent(new Event("change"));
watch(KEY, announce);

/** The last stored text that was checked, and whether the library could read it. */
let checked = { text: NOTHING, isSound: true };
/** Stored text that cannot be read is left as it is, and this visit's work is kept here. */
let standIn = NOTHING;
/** While saves fail, what other tabs had saved when this one last looked. */
let unsaved: { over: string | null } | undefined;

function merged(progress: string | null, other: string): string {
  return library.call("merge", { progress }, new TextEncoder().encode(other));
}

/** What the browser holds, if the library cannot read it. */
export function unreadable(): string | undefined {
  const text = load(KEY) ?? NOTHING;
  if (text !== checked.text) {
    try {
      merged(null, text);
      checked = { text, isSound: true };
      withdraw("progress");
    } catch (error) {
      checked = { text, isSound: false };
      const outcome = "It is kept as it is, and new work is not saved. See Progress.";
      notify("progress", "warning", `The progress in this browser cannot be read: ${messageOf(error)}. ${outcome}`);
    }
  }
  return checked.isSound ? undefined : text;
}

function current(): string {
  return unreadable() === undefined ? checked.text : standIn;
}

function store(text: string): void {
  const saved = loadSaved(KEY);
  // This tab has been working on a copy of its own, which lacks what other tabs did meanwhile.
  if (unsaved && saved !== null && saved !== unsaved.over) text = merged(text, saved);
  checked = { text, isSound: true };
  unsaved = save(KEY, text) ? undefined : { over: saved };
}

function replace(text: string): void {
  if (text === current()) return;
  if (checked.isSound) store(text);
  else standIn = text;
  announce();
}

/** Calls `listener` after every change, in this tab or another. */
export function onChange(listener: () => void, signal: AbortSignal): void {
  changes.addEventListener("change", listener, { signal });
}

export function standings(pack: string): Standings {
  return library.call("standings", { pack, progress: current(), judge_again: false });
}

/** The standings with the player's bests judged again on the levels of `setup`, since those may have changed. */
export function reviewed(pack: string, setup: Setup, signal: AbortSignal): Promise<Standings> {
  return runners.recording.ask("standings", { pack, progress: current(), judge_again: true }, { setup, signal });
}

export function setDrafts(at: Place, drafts: string[]): void {
  replace(library.call("set_drafts", { at, progress: current(), drafts }));
}

export function revealHint(at: Place): void {
  replace(library.call("reveal_hint", { at, progress: current() }));
}

/** It works in a worker, and so starts again if the progress has changed meanwhile. */
export async function record(setup: Setup, at: Place, pass: Pass): Promise<Improvement> {
  for (;;) {
    const before = current();
    const { progress, improvement } = await runners.recording.ask("record", { at, progress: before, pass }, { setup });
    if (progress !== before && current() !== before) continue;
    if (progress !== before) replace(progress);
    return improvement;
  }
}

export function exported(): string {
  return merged(null, current());
}

export function importFile(bytes: Uint8Array): void {
  replace(library.call("merge", { progress: current() }, bytes));
}

/** Puts this visit's work in the place of what cannot be read. */
export function replaceUnreadable(): void {
  store(standIn);
  withdraw("progress");
  announce();
}
