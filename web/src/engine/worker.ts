// A Runner's other end. Its first message is the compiled module, and each later one is a call.

import { Wasm } from "../shell/wasm";
import type { PuzzleCalls } from "./calls";

export interface Call {
  name: keyof PuzzleCalls;
  takes: PuzzleCalls[keyof PuzzleCalls]["takes"];
  attached?: Uint8Array;
}

export type Reply = { answer: unknown } | { error: string };

let wasm: Wasm<PuzzleCalls> | undefined;

async function answer(message: WebAssembly.Module | Call): Promise<unknown> {
  if (!(message instanceof WebAssembly.Module)) return wasm?.call(message.name, message.takes, message.attached);
  wasm = await Wasm.start<PuzzleCalls>(message);
  return null;
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Call>) => {
  answer(data).then(
    (answer) => postMessage({ answer } satisfies Reply),
    (error: unknown) => postMessage({ error: error instanceof Error ? error.message : String(error) } satisfies Reply),
  );
});
