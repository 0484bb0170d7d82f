// A level: its task, the editor, the verdict and the stepper.

import "./level.css";

import { Editor } from "../editor/editor";
import type { Level, Pass, Place, Standing } from "../engine/calls";
import { Latest, runners, type Setup } from "../engine/runner";
import { badge } from "../packs/badge";
import { prose } from "../packs/prose";
import { takePrograms } from "../packs/receive";
import { findPack, type Shelved, slug } from "../packs/shelf";
import * as progress from "../progress/store";
import { fill, h, prefersStillness } from "../shell/dom";
import { messageOf, notify } from "../shell/notices";
import { NotFound, type Page, type Visit } from "../shell/router";
import { inputField, Stepper } from "../stepper/stepper";
import { SavedPrograms } from "./saved";
import { examples, Hints, terms } from "./task";
import { VerdictCard } from "./verdict";
import { levelHeader, wayOn } from "./ways";

/** After this many milliseconds without a verdict, the page says that it is still judging. */
const SLOW = 500;

const UNTOUCHED: Standing = { state: "open", bests: null, hints_shown: 0, drafts: [] };

class LevelPage {
  readonly element: HTMLElement;
  private readonly editor: Editor;
  private readonly stepper: Stepper;
  private readonly input: HTMLInputElement;
  private readonly verdict: VerdictCard;
  private readonly hints: Hints;
  private readonly saved: SavedPrograms;
  private readonly state = h("span");
  private readonly judging: Latest;
  private readonly reviewing: Latest;
  private standing: Standing;
  /** The stepper follows the failing case, until the user gives it an input. */
  private isInputChosen = false;

  constructor(
    private readonly shelved: Shelved,
    private readonly setup: Setup,
    private readonly at: Place,
    private readonly level: Level,
    signal: AbortSignal,
  ) {
    this.standing = this.storedStanding();
    this.editor = new Editor({
      source: this.standing.drafts[0] ?? this.standing.bests?.fewest_rules.solution ?? "",
      dialect: level.dialect,
      note: h("span", { class: "dialect" }, `${level.dialect} dialect`),
      changed: (isOwn) => this.edited(isOwn),
      signal,
    });
    const [field, input] = inputField(level.examples.at(-1)?.input ?? "", () => this.step(true));
    this.input = input;
    this.stepper = new Stepper(this.editor, field, signal);
    this.verdict = new VerdictCard(level, (failing) => this.watch(failing, false));
    this.hints = new Hints(level.hints, () => progress.revealHint(at));
    this.saved = new SavedPrograms(
      (source) => this.load(source),
      (source) => this.keepDrafts(this.otherDrafts.filter((draft) => draft !== source)),
    );
    this.judging = new Latest(signal, (error) => this.verdict.showError(messageOf(error)));
    // If the bests cannot be judged again, they stay as they were recorded.
    this.reviewing = new Latest(signal, () => undefined);
    const brief = [prose(level.description), examples(level, (example) => this.watch(example, true)), terms(level)];
    this.element = h(
      "div",
      { class: "page level" },
      levelHeader(shelved, at.level, this.state),
      h("div", { class: "brief" }, brief, this.hints.element, this.saved.element),
      h("div", { class: "bench" }, this.editor.element, this.verdict.element, this.stepper.element),
    );
    progress.onChange(() => this.progressChanged(), signal);
    takePrograms((source) => this.load(source), signal);
  }

  start(): void {
    this.judge(true);
    this.showStanding();
    this.review();
  }

  private storedStanding(): Standing {
    return progress.standings(this.at.pack).levels[this.at.level] ?? UNTOUCHED;
  }

  private get otherDrafts(): string[] {
    return this.standing.drafts.slice(1);
  }

  private keepDrafts(others: string[]): void {
    progress.setDrafts(this.at, [this.editor.source, ...others]);
  }

  /** What was in the editor is set aside as a draft, unless it is kept already. */
  private load(source: string): void {
    const { bests } = this.standing;
    const kept = ["", source, bests?.fewest_rules.solution, bests?.fewest_steps.solution].map((it) => it?.trim());
    const others = [...new Set([this.editor.source, ...this.otherDrafts])].filter((it) => !kept.includes(it.trim()));
    this.editor.replace(source, true);
    this.keepDrafts(others);
    this.editor.focus();
  }

  private edited(isOwn: boolean): void {
    this.judge(isOwn);
    if (isOwn) this.keepDrafts(this.otherDrafts);
  }

  private progressChanged(): void {
    const before = this.standing;
    this.standing = this.storedStanding();
    const [draft = this.editor.source] = this.standing.drafts;
    if (draft !== before.drafts[0] && draft !== this.editor.source) this.editor.replace(draft, false);
    const areBestsNew = JSON.stringify(this.standing.bests) !== JSON.stringify(before.bests);
    this.showStanding(areBestsNew);
    if (areBestsNew) this.review();
  }

  private showStanding(withBadge = true): void {
    if (withBadge) fill(this.state, badge(this.standing.state));
    this.hints.show(this.standing.hints_shown);
    this.saved.show(this.standing);
  }

  private review(): void {
    if (!this.standing.bests) return;
    this.reviewing.start(async (signal) => {
      const { levels } = await progress.reviewed(this.at.pack, this.setup, signal);
      fill(this.state, badge(levels[this.at.level]?.state ?? "open"));
    });
  }

  /** Only the tab in which a program was typed records it, so two tabs never write at once. */
  private judge(isOwn: boolean): void {
    const { source } = this.editor;
    this.verdict.wait();
    this.judging.start(async (signal) => {
      const timer = setTimeout(() => {
        if (signal.aborted) return;
        this.verdict.showSlow();
        this.step(this.isInputChosen);
      }, SLOW);
      const asked = runners.judging.ask("judge", { at: this.at, source }, { setup: this.setup, signal });
      const verdict = await asked.finally(() => clearTimeout(timer));
      const isUnstarted = source.trim() === "" && !verdict.pass;
      if (isUnstarted) this.verdict.showUnstarted();
      else this.verdict.show(verdict);
      this.editor.showRemarks(verdict.remarks);
      if (!this.isInputChosen && verdict.verdict !== "parse_error") {
        this.input.value =
          (isUnstarted ? undefined : verdict.failing?.input) ?? this.level.examples.at(-1)?.input ?? "";
      }
      this.step(this.isInputChosen);
      if (verdict.pass) await this.passed(verdict.pass, isOwn, signal);
    });
  }

  private async passed(pass: Pass, isOwn: boolean, signal: AbortSignal): Promise<void> {
    const unrecorded = (error: unknown) => {
      notify("record", "warning", `This solution is right, but could not be recorded: ${messageOf(error)}.`);
      return undefined;
    };
    const wasOpen = !this.standing.bests;
    const improvement = isOwn ? await progress.record(this.setup, this.at, pass).catch(unrecorded) : undefined;
    if (!signal.aborted) this.verdict.showOnward(improvement, wayOn(this.shelved, this.at.level, wasOpen));
  }

  private step(isInputChosen: boolean): void {
    this.isInputChosen = isInputChosen;
    const { dialect, limits } = this.level;
    this.stepper.load({ source: this.editor.source, dialect, input: this.input.value, limits });
  }

  private watch(input: string, isChosen: boolean): void {
    this.input.value = input;
    this.step(isChosen);
    this.stepper.rewind();
    this.stepper.element.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
  }
}

export async function open({ path: [key = "", name], signal }: Visit): Promise<Page> {
  const shelved = await findPack(key);
  if (!shelved) throw new NotFound("This site has no such pack. If it came from a file, open that file first.");
  const index = shelved.pack.levels.findIndex((_, index) => slug(shelved.pack, index) === name);
  const setup = index < 0 ? [] : await shelved.load(index);
  const level = shelved.pack.levels[index];
  if (!level) throw new NotFound(`${shelved.title} has no such level.`);
  const page = new LevelPage(shelved, setup, { pack: key, level: index }, level, signal);
  return { title: level.name, content: page.element, shown: () => page.start() };
}
