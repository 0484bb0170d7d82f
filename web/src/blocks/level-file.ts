// A level file that the player chose or dropped.

import { messageOf, notify, withdraw } from "../shell/notices";
import { save } from "../shell/storage";
import { startGame } from "./calls";
import { FILE_NAME, FILE_TEXT, shelfHref } from "./courses";

/** A browser stores about five million characters for a whole site. */
const MOST_BYTES = 1 << 20;
const FAULTS_SHOWN = 3;

async function read(file: File): Promise<{ text: string; faults: string[] }> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name}: it is over 1 MiB, the most that the site takes`);
  const [game, bytes] = await Promise.all([startGame(), file.arrayBuffer()]);
  try {
    return game.call("loadFile", {}, new Uint8Array(bytes));
  } catch (cause) {
    throw new Error(`${file.name}:${messageOf(cause)}`, { cause });
  }
}

/** Keeps the file in the place of the last one, and returns the address of its levels. */
export async function openLevelFile(file: File): Promise<string> {
  const { text, faults } = await read(file);
  save(FILE_TEXT, text);
  save(FILE_NAME, file.name);
  withdraw("blocks file");
  if (faults.length > 0) {
    const shown = faults.slice(0, FAULTS_SHOWN).map((fault) => `${file.name}:${fault}`);
    const count = faults.length === 1 ? "A level is" : `${faults.length} levels are`;
    notify("blocks file", "warning", `${count} left out. ${shown.join(". ")}`);
  }
  return shelfHref("file");
}
