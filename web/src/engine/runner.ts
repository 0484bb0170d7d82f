// Runs users' programs in workers, so that none can freeze the page.

import type { PuzzleCalls } from "./calls";
import { compiled } from "./library";
import type { Call, Reply } from "./worker";

/** A call that is no longer wanted may run for this many milliseconds, since a new worker costs about as much. */
const GRACE = 60;

/** A pack's file, which a worker opens before a call that names the pack. */
export interface PackFile {
  key: string;
  name: string;
  bytes: Uint8Array;
}

class Thread {
  readonly opened = new Map<string, PackFile>();
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private fail: ((error: Error) => void) | undefined;

  send(message: WebAssembly.Module | Call): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.fail = reject;
      this.worker.onerror = () => reject(new Error("its worker could not be started"));
      this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.answer);
      };
      this.worker.postMessage(message);
    });
  }

  end(): void {
    this.worker.terminate();
    this.fail?.(new Error("it was stopped"));
  }
}

/** One worker, which takes calls in turn. It is replaced if a call fails, or runs on after it was aborted. */
class Runner {
  private thread: Thread | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  ask<Name extends keyof PuzzleCalls>(
    name: Name,
    takes: PuzzleCalls[Name]["takes"],
    needs: { signal?: AbortSignal; file?: PackFile },
  ): Promise<PuzzleCalls[Name]["gives"]> {
    const answer = this.queue.then(async () => {
      needs.signal?.throwIfAborted();
      const answer = await this.perform({ name, takes }, needs.signal, needs.file);
      needs.signal?.throwIfAborted();
      return answer as PuzzleCalls[Name]["gives"];
    });
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  private async perform(call: Call, signal?: AbortSignal, file?: PackFile): Promise<unknown> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const giveUp = () => (timer = setTimeout(() => this.thread?.end(), GRACE));
    try {
      const thread = await this.prepare(file);
      if (signal?.aborted) return undefined;
      signal?.addEventListener("abort", giveUp);
      return await thread.send(call);
    } catch (error) {
      this.thread?.end();
      this.thread = undefined;
      throw error;
    } finally {
      signal?.removeEventListener("abort", giveUp);
      clearTimeout(timer);
    }
  }

  private async prepare(file?: PackFile): Promise<Thread> {
    if (!this.thread) {
      this.thread = new Thread();
      await this.thread.send(compiled);
    }
    if (file && this.thread.opened.get(file.key) !== file) {
      await this.thread.send({ name: "open", takes: { pack: file.key, file: file.name }, attached: file.bytes });
      this.thread.opened.set(file.key, file);
    }
    return this.thread;
  }
}

/** There is one for each job, so that none waits for another. Each starts its worker when it is first asked. */
export const runners = { judging: new Runner(), stepping: new Runner(), recording: new Runner() };

/** Work of which only the latest matters: starting more aborts what went before, and so does leaving the page. */
export class Latest {
  private current = new AbortController();

  constructor(
    private readonly page: AbortSignal,
    private readonly failed: (error: unknown) => void,
  ) {
    page.addEventListener("abort", () => this.stop());
  }

  start(work: (signal: AbortSignal) => Promise<void>): void {
    this.stop();
    if (this.page.aborted) return;
    const { signal } = (this.current = new AbortController());
    work(signal).catch((error: unknown) => {
      if (!signal.aborted) this.failed(error);
    });
  }

  stop(): void {
    this.current.abort();
  }
}
