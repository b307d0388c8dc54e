// The engine, which is loaded by the first call. Its bytes are part of this file, so that Node and
// every bundler find them without being told how.

import { __wbg_reset_state as reset, call as callEngine, initSync } from "engine.js";
import bytes from "engine_bg.wasm";

const started = WebAssembly.compile(bytes).then((module) => initSync({ module }));

export async function call(
  request: Parameters<typeof callEngine>[0],
): Promise<ReturnType<typeof callEngine>> {
  await started;
  try {
    return callEngine(request);
  } catch (error) {
    // An engine that has run out of memory or stack cannot be used for the next call.
    reset();
    throw error;
  }
}
