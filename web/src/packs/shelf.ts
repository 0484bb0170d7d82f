// The packs that can be played: those that the site was built with, and files that the user has opened.

import * as database from "idb-keyval";

import indexUrl from "@packs/packs.json?url";
import type { Pack } from "../engine/calls";
import { library } from "../engine/library";
import type { Setup } from "../engine/runner";
import { messageOf, notify } from "../shell/notices";
import { href } from "../shell/router";
import { fetchFile } from "../shell/wasm";

export interface Shelved {
  /** What addresses and the library know it by. */
  key: string;
  title: string;
  isOpened: boolean;
  /** A level may lack its task, hints and examples until it has been loaded. */
  pack: Pack;
  load: (level: number) => Promise<Setup>;
}

/** As scripts/packs.js writes it. */
interface IndexEntry {
  folder: string;
  /** One for each level. */
  files: string[];
  manifest: object;
}

/** As the browser keeps it. */
interface PackFile {
  key: string;
  name: string;
  bytes: Uint8Array;
}

/** The build gives each file a name that changes with its content. */
const urls = import.meta.glob<string>("@packs/packs/*", { query: "?url", import: "default", eager: true });

/** No folder has `/` in its name, so these keys are never those of the site's own packs. */
const OPENED = "file/";
/** The number is the version of what is kept: for each key, the name and the bytes of a file. */
const fileStore = () => database.createStore("strew.1", "files");
let store: database.UseStore | undefined;

let own: Shelved[] | undefined;
const opened = new Map<string, Shelved>();

function list({ folder, files, manifest }: IndexEntry): Shelved {
  const [takes, attached] = [{ pack: folder, folder }, new TextEncoder().encode(JSON.stringify(manifest))];
  const listing = { name: "list", takes, attached } as const;
  const pack = library.call("list", takes, attached);
  const setups: Setup[] = [];
  const load = async (level: number) => {
    if (setups[level]) return setups[level];
    const file = files[level] ?? "";
    const attached = await fetchFile(Object.entries(urls).find(([path]) => path.endsWith(`/${file}`))?.[1] ?? file);
    const takes = { at: { pack: folder, level }, file };
    pack.levels[level] = library.call("complete", takes, attached);
    return (setups[level] = [listing, { name: "complete", takes, attached }]);
  };
  return { key: folder, title: pack.name, isOpened: false, pack, load };
}

function shelve(file: PackFile): Shelved {
  const takes = { pack: file.key, file: file.name };
  const pack = library.call("open", takes, file.bytes);
  const setup: Setup = [{ name: "open", takes, attached: file.bytes }];
  const [only, second] = pack.levels;
  // Every level of the game A=B is a pack by that name.
  const title = !second && only?.name === pack.description ? `${pack.name}: ${only.name}` : pack.name;
  const shelved = { key: file.key, title, isOpened: true, pack, load: () => Promise.resolve(setup) };
  opened.set(file.key, shelved);
  return shelved;
}

async function ownPacks(): Promise<Shelved[]> {
  if (own) return own;
  const index = JSON.parse(new TextDecoder().decode(await fetchFile(indexUrl))) as IndexEntry[];
  return (own ??= index.map(list));
}

/** Another tab may have opened more. */
async function openedPacks(): Promise<Shelved[]> {
  try {
    for (const key of await database.keys<string>((store ??= fileStore()))) {
      const file = opened.has(key) ? undefined : await database.get<PackFile>(key, store);
      try {
        if (file) shelve(file);
      } catch (error) {
        notify(key, "warning", `A pack that you opened before cannot be read now: ${messageOf(error)}`);
      }
    }
  } catch {
    // Where the browser refuses to keep files, there are none. The user is warned on opening one.
  }
  return [...opened.values()];
}

export async function shelvedPacks(): Promise<Shelved[]> {
  return (await Promise.all([ownPacks(), openedPacks()])).flat();
}

export async function findPack(key: string): Promise<Shelved | undefined> {
  return (await (key.startsWith(OPENED) ? openedPacks() : ownPacks())).find((shelved) => shelved.key === key);
}

/** It takes the place of an opened pack with the same id. */
export async function addPack(id: string, name: string, bytes: Uint8Array): Promise<Shelved> {
  const file = { key: OPENED + id, name, bytes };
  const shelved = shelve(file);
  try {
    await database.set(file.key, file, (store ??= fileStore()));
  } catch {
    notify(file.key, "warning", `This browser's storage is full or refused, so open ${name} again on your next visit.`);
  }
  return shelved;
}

/** Progress through it is kept. */
export async function removePack({ key }: Shelved): Promise<void> {
  opened.delete(key);
  if (store) await database.del(key, store).catch(() => undefined);
}

/** A level's name in an address: its stem, which outlasts a change of order, unless an earlier level has that too. */
export function slug({ levels }: Pack, index: number): string {
  const stem = levels[index]?.stem ?? "";
  return levels.findIndex((level) => level.stem === stem) === index ? stem : `${stem}/${index + 1}`;
}

export function levelAddress({ key, pack }: Shelved, index: number): string {
  return href("level", key, slug(pack, index));
}
