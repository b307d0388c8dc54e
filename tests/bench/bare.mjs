// The script of the empty page: a bare CodeMirror, and the engine's worker without the app.

import { EditorView } from "@codemirror/view";

window.edit = (doc) => new EditorView({ doc, parent: document.body }).focus();

window.bytesOf = async (file) => new Uint8Array(await (await fetch(file)).arrayBuffer());

function reply(from) {
  return new Promise((resolve, reject) => {
    from.addEventListener("message", ({ data }) => resolve(data), { once: true });
    from.addEventListener("error", ({ message }) => reject(new Error(message)), { once: true });
  });
}

window.startEngine = async () => {
  const worker = new Worker("worker.js", { type: "module" });
  const channel = new BroadcastChannel("memory");
  await reply(worker);
  const ask = async (request, buffers = []) => {
    worker.postMessage(request, buffers);
    return Object.values(await reply(worker))[0];
  };
  return {
    ask,
    /** Takes the texts away, as it does from the page. */
    async run(settings, input, second) {
      const job = { input, second, settings: { llvm: 22, ...settings } };
      const run = await ask({ Run: job }, input ? [input.buffer] : []);
      if (!run.outcome) throw new Error(JSON.stringify(run.verdict));
      return run.outcome;
    },
    async mib() {
      // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has none
      channel.postMessage(null);
      return (await reply(channel)) / 2 ** 20;
    },
    stop: () => worker.terminate(),
  };
};
