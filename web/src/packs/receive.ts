// What becomes of a file that the user chose or dropped.

import { library } from "../engine/library";
import * as progress from "../progress/store";
import { linkTo } from "../sandbox/link";
import { messageOf, notify, withdraw } from "../shell/notices";
import { go } from "../shell/router";
import { addPack, levelAddress } from "./shelf";

/** The library takes no more. */
const MOST_BYTES = 64 << 20;
/** A program travels to the sandbox in an address. */
const MOST_PROGRAM_BYTES = 256 << 10;

const takers = new Set<(source: string) => void>();

/** Until `signal` aborts, a program's file goes to `take` and not to the sandbox. */
export function takePrograms(take: (source: string) => void, signal: AbortSignal): void {
  if (!signal.aborted) takers.add(take);
  signal.addEventListener("abort", () => takers.delete(take));
}

/** Returns the address to go to, if there is one. */
async function receive(file: File): Promise<string | undefined> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name}: the file is larger than the limit of 64 MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const identity = library.call("identify", { file: file.name }, bytes);
  switch (identity.kind) {
    case "pack": {
      const shelved = await addPack(identity.id, file.name, bytes);
      return levelAddress(shelved, progress.standings(shelved.key).next ?? 0);
    }
    case "program":
      if (file.size > MOST_PROGRAM_BYTES) throw new Error(`${file.name}: a program's file may be 256 KiB at most`);
      for (const take of takers) take(identity.source);
      return takers.size > 0 ? undefined : linkTo({ ...identity, input: "", steps: null });
    case "blocks_levels":
      return (await import("../blocks/level-file")).openLevelFile(file);
    case "progress":
    case "blocks_record":
      try {
        if (identity.kind === "progress") progress.importFile(bytes);
        else await (await import("../blocks/records")).importRecords(bytes);
        progress.announce();
        notify("import", "good", `${file.name} was merged with your progress.`);
      } catch (cause) {
        throw new Error(`${file.name}: ${messageOf(cause)}`, { cause });
      }
      return undefined;
  }
}

export async function receiveFiles(files: File[]): Promise<void> {
  withdraw("file");
  withdraw("import");
  const faults: string[] = [];
  let address: string | undefined;
  for (const file of files) {
    try {
      const own = await receive(file);
      address ??= own;
    } catch (error) {
      faults.push(messageOf(error));
    }
  }
  if (faults.length > 0) notify("file", "bad", `Could not open ${faults.join("; and ")}.`);
  if (address) go(address);
}
