// Files that come in, from a picker or a drop on any page, and files that go out.

import { h, icon } from "./dom";
import { UPLOAD } from "./icons";
import { messageOf, notify } from "./notices";

function receive(files: File[]): void {
  import("../packs/receive").then(
    ({ receiveFiles }) => receiveFiles(files),
    (error: unknown) => notify("file", "bad", `No file was opened: ${messageOf(error)}`),
  );
}

export function pickerButton(label: string): HTMLElement {
  const change = () => {
    receive([...(input.files ?? [])]);
    // Otherwise choosing the same file again would do nothing.
    input.value = "";
  };
  const input = h("input", { type: "file", multiple: true, hidden: true, on: { change } });
  return h(
    "span",
    {},
    h("button", { class: "button", on: { click: () => input.click() } }, icon(UPLOAD), label),
    input,
  );
}

export function acceptDrops(): void {
  const on = (type: "dragover" | "dragleave" | "drop", isOver: (event: DragEvent) => boolean) => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // The editor would take a pack for text to insert.
      event.stopPropagation();
      event.preventDefault();
      document.body.classList.toggle("dropping", isOver(event));
      if (type === "drop") receive([...event.dataTransfer.files]);
    };
    addEventListener(type, listener, { capture: true });
  };
  on("dragover", () => true);
  on("dragleave", (event) => event.relatedTarget !== null);
  on("drop", () => false);
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
