// One run of the editor's program, at any step. The library makes each moment afresh, so nothing is kept here.

import "./stepper.css";

import type { Editor } from "../editor/editor";
import type { Course, Moment, Remarks, Run } from "../engine/calls";
import { Latest, runners } from "../engine/runner";
import { type Child, fill, h } from "../shell/dom";
import { messageOf } from "../shell/notices";
import { grouped, sentence } from "../shell/words";
import { type Palette, paletteOf } from "../tiles/palette";
import { Controls } from "./controls";
import { RunPicture } from "./picture";
import { stepRows } from "./rows";

/** A run that has been loaded. `signal` aborts when another takes its place. */
interface Loaded {
  run: Run;
  course: Course;
  palette: Palette;
  signal: AbortSignal;
  /** The step in view, and whether another is being fetched. */
  drawn?: number;
  isFetching?: boolean;
}

export class Stepper {
  readonly element: HTMLElement;
  private readonly rows = h("div", { class: "rows", role: "group", "aria-label": "The latest steps" });
  private readonly caption = h("p", { class: "caption" });
  /** The caption and the string for a screen reader, after a move that the user asked for. */
  private readonly spoken = h("p", { class: "unseen", "aria-live": "polite" });
  private readonly picture = new RunPicture((share) => this.goTo(Math.round(share * this.last)));
  private readonly controls = new Controls({
    goTo: (step) => this.goTo(step),
    move: (steps) => this.goTo(this.step + steps),
    skip: (backwards) => this.skip(backwards),
    playOrPause: () => this.playOrPause(),
  });
  private readonly loading: Latest;
  private readonly moving: Latest;
  private loaded: Loaded | undefined;
  private step = 0;
  private isPlaying = false;
  /** Until the user moves, each new run is shown at its end. */
  private hasMoved = false;

  constructor(
    private readonly editor: Editor,
    tools: Child,
    signal: AbortSignal,
  ) {
    this.loading = new Latest(signal, (error) => this.fail(error));
    this.moving = new Latest(signal, (error) => this.fail(error));
    editor.onPlay = () => this.playOrPause();
    editor.onBreakpoints = () => {
      if (this.isPlaying) this.play();
    };
    const bar = h("div", { class: "card-bar" }, h("h2", { class: "label" }, "Steps"), tools);
    const view = h("div", { class: "view" }, this.rows, this.caption, this.controls.element);
    const body = h("div", { class: "stepper-body" }, view, this.picture.element);
    this.element = h("section", { class: "card stepper" }, bar, body, this.spoken);
  }

  private get last(): number {
    return this.loaded?.course.last_step ?? 0;
  }

  /** `described` is told of the run as a whole, before any step is shown. */
  load(run: Run, described?: (remarks: Remarks, course: Course | null) => void): void {
    this.pause();
    this.hasMoved &&= this.step < this.last && run.input === this.loaded?.run.input;
    this.element.ariaBusy = "true";
    this.loading.start(async (signal) => {
      // The keystroke and its verdict are drawn first.
      await new Promise(requestAnimationFrame);
      const { remarks, course } = await runners.stepping.ask("run", { run }, { signal });
      described?.(remarks, course);
      if (!course) {
        this.blank("The program will run once its errors are mended.");
        return;
      }
      const loaded = (this.loaded = { run, course, signal, palette: paletteOf(course.symbols, run.input) });
      const sources = run.source.split("\n");
      const widest = course.lines.reduce((most, line) => Math.max(most, sources[line - 1]?.length ?? 0), 0);
      this.rows.style.setProperty("--rule-width", String(Math.min(widest, 15)));
      this.rows.style.setProperty("--step-width", String(grouped(course.last_step).length));
      this.show(this.hasMoved ? this.step : course.last_step);
      this.picture.draw(await runners.stepping.ask("picture", { run }, { signal }), loaded.palette);
      this.element.classList.remove("idle");
      this.element.ariaBusy = "false";
    });
  }

  /** Goes to the start of the run that is being loaded, and takes the focus. */
  rewind(): void {
    this.goTo(0);
    this.controls.focus();
  }

  private blank(why: string): void {
    this.loaded = undefined;
    this.pause();
    this.element.classList.add("idle");
    this.element.ariaBusy = "false";
    this.rows.removeAttribute("tabindex");
    fill(this.rows, h("p", { class: "soft" }, why));
    fill(this.caption);
    this.controls.show(0, 0);
    this.editor.showActivity({ firings: new Map(), nextLine: null });
  }

  private fail(error: unknown): void {
    this.blank(`The run cannot be shown: ${messageOf(error)}.`);
  }

  private goTo(step: number): void {
    this.pause();
    this.hasMoved = true;
    this.show(step);
  }

  private show(step: number): void {
    this.step = Math.min(Math.max(step, 0), this.last);
    this.controls.show(this.step, this.last);
    this.picture.mark(this.last && this.step / this.last);
    const { loaded } = this;
    if (!loaded || loaded.isFetching) return;
    this.catchUp(loaded).catch((error: unknown) => {
      if (!loaded.signal.aborted) this.fail(error);
    });
  }

  /** One request is out at a time, so a drag skips the steps that there was no time to show. */
  private async catchUp(loaded: Loaded): Promise<void> {
    loaded.isFetching = true;
    while (loaded.drawn !== this.step) {
      const { step } = this;
      this.draw(await runners.stepping.ask("moment", { run: loaded.run, step }, loaded), loaded);
      loaded.drawn = step;
    }
    loaded.isFetching = false;
  }

  private draw({ rows, skipped, length, firings }: Moment, { course, palette }: Loaded): void {
    const [now, elements] = [rows.at(-1), stepRows(rows, palette)];
    const present = elements.at(-1);
    if (!now || !present) return;
    fill(this.rows, elements);
    this.rows.classList.toggle("moved", this.hasMoved);
    this.reveal(present);
    const isLast = now.step === course.last_step;
    const isAtBreakpoint = now.line !== null && this.editor.breakpoints.includes(now.line);
    const next = `Line ${now.line ?? ""} fires next${isAtBreakpoint ? ", and has a breakpoint" : ""}.`;
    const cut = skipped > 0 ? ` The first ${grouped(skipped)} of ${grouped(length)} symbols are out of view.` : "";
    this.caption.textContent = (isLast ? sentence(course.ending) : next) + cut;
    this.caption.classList.toggle("bad", isLast && course.output === null);
    if (this.hasMoved && !this.isPlaying) {
      this.spoken.textContent = `${present.lastElementChild?.textContent ?? ""}. ${this.caption.textContent}`;
      if (now.line !== null) this.editor.reveal(now.line);
    }
    const counts = course.lines.map((line, rule) => [line, firings[rule] ?? 0] as const);
    this.editor.showActivity({ firings: new Map(counts), nextLine: now.line });
  }

  /** Scrolls a wide string so that the action is in view, and lets the keyboard scroll it too. */
  private reveal(row: HTMLElement): void {
    if (this.rows.scrollWidth <= this.rows.clientWidth) {
      this.rows.removeAttribute("tabindex");
      return;
    }
    this.rows.tabIndex = 0;
    const action = (row.querySelector("mark") ?? row.querySelector(".written"))?.getBoundingClientRect();
    const [left, right] = [
      row.children[0]?.getBoundingClientRect().right ?? 0,
      this.rows.getBoundingClientRect().right,
    ];
    if (action && (action.left < left || action.right > right))
      this.rows.scrollLeft += action.left - (2 * left + right) / 3;
  }

  private async nearestStop(backwards: boolean, signal: AbortSignal): Promise<number> {
    const [run, lines] = [this.loaded?.run, this.editor.breakpoints];
    const end = backwards ? 0 : this.last;
    if (!run || lines.length === 0) return end;
    return (await runners.stepping.ask("seek", { run, step: this.step, lines, backwards }, { signal })) ?? end;
  }

  private skip(backwards: boolean): void {
    this.pause();
    this.moving.start(async (signal) => this.goTo(await this.nearestStop(backwards, signal)));
  }

  private playOrPause(): void {
    if (this.isPlaying || this.last === 0) {
      this.pause();
      return;
    }
    if (this.step === this.last) this.show(0);
    this.play();
  }

  private play(): void {
    this.isPlaying = this.hasMoved = true;
    this.controls.showPlaying(true);
    this.moving.start(async (signal) => {
      const stop = await this.nearestStop(false, signal);
      let [position, then] = [this.step, performance.now()];
      while (position < stop) {
        await new Promise(requestAnimationFrame);
        signal.throwIfAborted();
        // A tab that was hidden goes on from where it was.
        position += (Math.min(performance.now() - then, 250) / 1000) * this.controls.speed;
        then = performance.now();
        if (Math.floor(position) > this.step) this.show(Math.min(Math.floor(position), stop));
      }
      this.pause();
    });
  }

  private pause(): void {
    this.moving.stop();
    if (this.isPlaying) this.controls.showPlaying(false);
    this.isPlaying = false;
  }
}

/** The field for a run's input, with its label. */
export function inputField(value: string, changed: () => void): [HTMLElement, HTMLInputElement] {
  const plain = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" };
  const input = h("input", { class: "field", value, placeholder: "empty", on: { input: changed }, ...plain });
  return [h("label", { class: "run-input" }, h("span", { class: "soft" }, "Input"), input), input];
}
