// Makes one long search at a time, away from the page's thread.

import { Wasm } from "../shell/wasm";
import type { SearchCalls } from "./calls";

export interface Job {
  module: WebAssembly.Module;
  name: keyof SearchCalls;
  takes: SearchCalls[keyof SearchCalls]["takes"];
}

export type Outcome = { gives: unknown } | { failure: string };

async function run({ module, name, takes }: Job): Promise<Outcome> {
  try {
    // An instance never gives memory back, so each search has its own.
    return { gives: (await Wasm.start<SearchCalls>(module)).call(name, takes) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", (event: MessageEvent<Job>) => void run(event.data).then((outcome) => postMessage(outcome)));
