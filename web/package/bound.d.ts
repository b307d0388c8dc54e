// What wasm-bindgen makes of web/engine. The build says where the two files are.

declare module "engine.js" {
  export function initSync(source: { module: WebAssembly.Module }): void;
  export function call(call: {
    function: string;
    files: { name: string; member: string | undefined; content: Uint8Array }[];
    options: string[];
  }): import("./types.js").Engine.Answer;
  export function __wbg_reset_state(): void;
}

declare module "engine_bg.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
