// Any program on any input, in any dialect.

import "./sandbox.css";

import { Editor } from "../editor/editor";
import type { Course } from "../engine/calls";
import { library } from "../engine/library";
import { fill, h, icon } from "../shell/dom";
import { LINK } from "../shell/icons";
import { notify, withdraw } from "../shell/notices";
import { go, href, type Page, type Visit } from "../shell/router";
import { grouped, sentence } from "../shell/words";
import { inputField, Stepper } from "../stepper/stepper";
import { EXAMPLES } from "./examples";
import { linkTo, readLink, type Sketch } from "./link";
import { queryOf, recentLinks, remember } from "./recent";

const { dialects, most_steps } = library.call("facts", {});

/** The output is given whole only by its button if it is longer than this. */
const MOST_SHOWN = 2000;

function programMenu(): HTMLElement {
  const item = (words: string, link: string, dialect: string) =>
    h("li", {}, h("a", { href: link }, h("span", {}, words), " ", h("span", { class: "soft" }, dialect)));
  const recent = (link: string) => {
    const { source, dialect } = readLink(queryOf(link), dialects).sketch;
    return item(source.trim().slice(0, 60) || "An empty program", link, dialect);
  };
  const lists = h("div", { class: "card menu-lists" });
  const toggle = () => {
    const [own, examples] = [recentLinks(), [...EXAMPLES]];
    fill(
      lists,
      h("h2", { class: "label" }, "Examples"),
      h(
        "ul",
        {},
        examples.map(([name, sketch]) => item(name, linkTo(sketch), sketch.dialect)),
      ),
      own.length > 0 && [h("h2", { class: "label" }, "Your recent programs"), h("ul", {}, own.map(recent))],
    );
  };
  const summary = h("summary", { class: "button" }, "Examples and recent");
  const close = () => menu.removeAttribute("open");
  const keydown = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    close();
    summary.focus();
  };
  const focusout = ({ relatedTarget }: FocusEvent) => {
    if (relatedTarget instanceof Node && !menu.contains(relatedTarget)) close();
  };
  const menu = h("details", { class: "menu", on: { toggle, keydown, focusout } }, summary, lists);
  lists.addEventListener("click", close);
  return menu;
}

/** Where the clipboard is refused, the text is shown to be copied by hand. */
async function copy(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify("copy", "good", `The ${what} is copied.`);
  } catch {
    prompt(`Copy the ${what}:`, text);
  }
}

class Sandbox {
  readonly element: HTMLElement;
  private readonly editor: Editor;
  private readonly stepper: Stepper;
  private readonly input: HTMLInputElement;
  private readonly dialect: HTMLSelectElement;
  private readonly result = h("div", { class: "result-body" });
  private readonly ending = h("p", { role: "status" });
  private steps: string | null;

  /** `kept` is the entry of the recent programs that edits replace. */
  constructor(
    sketch: Sketch,
    private kept: string | undefined,
    signal: AbortSignal,
  ) {
    this.steps = sketch.steps;
    const chooseDialect = (dialect: string) => {
      this.dialect.value = dialect;
      this.editor.setDialect(dialect);
      this.edited();
    };
    this.dialect = h(
      "select",
      { class: "field", "aria-label": "Dialect", on: { change: () => chooseDialect(this.dialect.value) } },
      dialects.map((name) => h("option", { selected: name === sketch.dialect }, name)),
    );
    this.editor = new Editor({ ...sketch, note: this.dialect, changed: () => this.edited(), chooseDialect, signal });
    const [field, input] = inputField(sketch.input, () => this.edited());
    this.input = input;
    this.stepper = new Stepper(this.editor, field, signal);
    const share = () => void copy("link", new URL(linkTo(this.sketch), location.href).href);
    const blank = () => go(linkTo({ ...this.sketch, source: "", input: "", steps: null }));
    const tools = h(
      "div",
      { class: "cluster" },
      programMenu(),
      h("button", { class: "button", on: { click: blank } }, "New"),
      h("button", { class: "button primary", on: { click: share } }, icon(LINK), "Copy link"),
    );
    const bar = h("div", { class: "card-bar" }, h("h2", { class: "label" }, "Output"), this.ending);
    this.element = h(
      "div",
      { class: "page sandbox" },
      h("header", {}, h("h1", {}, "Sandbox"), tools),
      this.editor.element,
      h("div", { class: "run" }, this.stepper.element, h("section", { class: "card result" }, bar, this.result)),
    );
  }

  private get sketch(): Sketch {
    return { source: this.editor.source, input: this.input.value, dialect: this.dialect.value, steps: this.steps };
  }

  private edited(): void {
    this.run();
    this.kept = remember(this.sketch, this.kept);
    withdraw("copy");
    // The link no longer says what is here. Without it, a reload shows the latest of the recent programs.
    if (location.hash !== href("sandbox")) history.pushState(null, "", href("sandbox"));
  }

  run(): void {
    const { steps, ...run } = this.sketch;
    this.stepper.load({ ...run, limits: { steps, length: null } }, (remarks, course) => {
      this.editor.showRemarks(remarks);
      this.showResult(course);
    });
  }

  private showResult(course: Course | null): void {
    const output = course?.output ?? null;
    this.ending.textContent = course && output !== null ? sentence(course.ending) : "There is none.";
    const button = (words: string, click: () => void) => h("button", { class: "button small", on: { click } }, words);
    const allowMore = () => {
      this.steps = String(most_steps);
      this.edited();
    };
    if (output === null) {
      const canRaise = course?.wants_steps && course.last_step < most_steps;
      const cause = h("p", { class: "bad" }, course ? sentence(course.ending) : "The program has errors.");
      fill(this.result, cause, canRaise && button(`Allow ${grouped(most_steps)} steps`, allowMore));
    } else {
      const shown = output.length > MOST_SHOWN ? `${output.slice(0, MOST_SHOWN)}…` : output;
      const text = output === "" ? h("p", { class: "soft" }, "The empty string.") : h("pre", {}, shown);
      fill(this.result, text, output !== "" && button("Copy", () => void copy("output", output)));
    }
  }
}

export function open({ query, signal }: Visit): Page {
  const [latest] = query.size > 0 ? [] : recentLinks();
  const [example] = EXAMPLES.values();
  const start = latest ?? (example && linkTo(example)) ?? "";
  const { sketch, faults } = readLink(query.size > 0 ? query : queryOf(start), dialects);
  if (faults.length > 0) notify("link", "warning", faults.join(" "));
  signal.addEventListener("abort", () => withdraw("link"));
  const sandbox = new Sandbox(sketch, latest, signal);
  return { title: "Sandbox", content: sandbox.element, shown: () => sandbox.run() };
}
