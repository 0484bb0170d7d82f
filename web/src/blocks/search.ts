// Runs the solver and the generator in workers. No search waits for another, and one that is not wanted is stopped.

import { type SearchCalls, blocksModule } from "./calls";
import type { Job, Outcome } from "./worker";

const idle: Worker[] = [];

/** Rejects if the search fails, or if `signal` aborts first. */
export async function search<Name extends keyof SearchCalls>(
  name: Name,
  takes: SearchCalls[Name]["takes"],
  signal?: AbortSignal,
): Promise<SearchCalls[Name]["gives"]> {
  const module = await blocksModule();
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new Worker(new URL("worker.ts", import.meta.url), { type: "module" });
  const listening = new AbortController();
  try {
    const outcome = await new Promise<Outcome>((resolve, reject) => {
      const options = { signal: listening.signal };
      const stop = (cause: string) => () => {
        worker.terminate();
        reject(new Error(cause));
      };
      worker.addEventListener("message", (event: MessageEvent<Outcome>) => resolve(event.data), options);
      worker.addEventListener("error", stop("the solver could not be started"), options);
      signal?.addEventListener("abort", stop("the search was stopped"), options);
      worker.postMessage({ module, name, takes } satisfies Job);
    });
    idle.push(worker);
    if ("failure" in outcome) throw new Error(outcome.failure);
    return outcome.gives as SearchCalls[Name]["gives"];
  } finally {
    listening.abort();
  }
}
