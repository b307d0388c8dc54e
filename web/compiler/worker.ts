// The worker that runs clang. It uses the message format of web/worker.rs, and decides nothing.

import type { Command, commands, OutputStream } from "@yowasp/clang";
import { files, openCache } from "./files";

declare const self: DedicatedWorkerGlobalScope;

// `Order` and `Answer` in state/clang/mod.rs.
type Order = { Load: { may_fetch: boolean } } | { Run: Job };
type Answer =
  | { Fetched: number }
  | { Loaded: "Ready" | "NotKept" | "NotDeployed" | "Broken" }
  | { Finished: { output: string; messages: string; succeeded: boolean; crash?: string } };

interface Job {
  arguments: string[];
  name: string;
  text: string;
  log_head?: number;
}

/** Progress is reported after so many bytes. */
const PROGRESS_BYTES = 1 << 18;

/** A log goes to the page in pieces of so many bytes. */
const PIECE_BYTES = 2 << 20;

const fetchFromSite = self.fetch.bind(self);
let clang: { run: Command; Exit: new () => Error };

/** `Reply` in effects/compiler.rs. */
function reply(answer?: Answer, log?: Uint8Array<ArrayBuffer>): void {
  self.postMessage({ answer, log }, log ? [log.buffer] : []);
}

self.addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  if ("Run" in order) run(order.Run).catch(reportError);
  else
    void load(order.Load.may_fetch)
      .catch(() => "Broken" as const)
      .then((outcome) => reply({ Loaded: outcome }));
});
self.postMessage(null, []);

async function load(mayFetch: boolean): Promise<"Ready" | "NotKept" | "NotDeployed"> {
  const cache = await openCache();
  const progress = progressMeter();
  const found = await Promise.all(
    files.map(async ({ url, bytes }) => {
      const kept = await (await cache?.match(url))?.blob();
      if (kept) progress(bytes);
      if (kept || !mayFetch) return kept;
      const fetched = await download(url, progress);
      // Some hosts answer for a missing file with a page.
      if (fetched?.size !== bytes) return undefined;
      await cache?.put(url, new Response(fetched)).catch(() => {});
      return fetched;
    }),
  );
  if (found.includes(undefined)) return mayFetch ? "NotDeployed" : "NotKept";
  if (cache) await keepOnlyThisBuild(cache).catch(() => {});

  // The package asks for its files by their plain names, with the `fetch` that it finds on import.
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    const blob = found[files.findIndex(({ url }) => url.endsWith(`/${name}.gzip`))];
    const body = blob?.stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  };
  const tools: { commands: typeof commands; Exit: new () => Error } = await import("@yowasp/clang");
  clang = { run: tools.commands.clang, Exit: tools.Exit };
  await clang.run(undefined, {}, { fetchProgress: () => {} });
  return "Ready";
}

function progressMeter(): (bytes: number) => void {
  let [done, reported] = [0, 0];
  return (bytes) => {
    done += bytes;
    if (done - reported >= PROGRESS_BYTES) reply({ Fetched: (reported = done) });
  };
}

async function download(url: string, progress: (bytes: number) => void): Promise<Blob | undefined> {
  const response = await fetchFromSite(url);
  if ([403, 404].includes(response.status)) return undefined;
  if (!response.ok) throw new Error(response.statusText);
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      progress(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(meter)).blob();
}

async function keepOnlyThisBuild(cache: Cache): Promise<void> {
  const script = self.location.href;
  if (!(await cache.match(script, { ignoreVary: true }))) await cache.add(script);
  const wanted = new Set([script, ...files.map(({ url }) => url)]);
  const others = (await cache.keys()).filter(({ url }) => !wanted.has(url));
  await Promise.all(others.map((request) => cache.delete(request)));
}

async function run(job: Job): Promise<void> {
  const isLogged = job.log_head !== undefined;
  const [output, messages, log] = [new Bytes(), new Bytes(), new Bytes()];
  const stdout: OutputStream = (bytes) => output.add(isLogged ? null : bytes);
  const stderr: OutputStream = (bytes) => {
    if (messages.length < (job.log_head ?? Infinity)) messages.add(bytes);
    if (isLogged) log.add(bytes);
    if (log.length >= PIECE_BYTES) reply(undefined, log.take());
  };
  const ending: { succeeded: boolean; crash?: string } = { succeeded: false };
  try {
    await clang.run(job.arguments, { [job.name]: job.text }, { stdout, stderr });
    ending.succeeded = true;
  } catch (error) {
    // Each run has an instance of its own, so a crash does not affect the next one.
    if (!(error instanceof clang.Exit)) ending.crash = String(error);
  }
  const finished = { output: output.text(), messages: messages.text(), ...ending };
  reply({ Finished: finished }, isLogged ? log.take() : undefined);
}

/** Gathers what clang writes, which may come a byte at a time. */
class Bytes {
  length = 0;
  private room = new Uint8Array(0);

  add(bytes: Uint8Array | null): void {
    if (!bytes) return;
    if (this.length + bytes.length > this.room.length) {
      const old = this.room;
      this.room = new Uint8Array(2 * (this.length + bytes.length));
      this.room.set(old);
    }
    this.room.set(bytes, this.length);
    this.length += bytes.length;
  }

  take(): Uint8Array<ArrayBuffer> {
    const taken = this.room.slice(0, this.length);
    this.length = 0;
    return taken;
  }

  text(): string {
    return new TextDecoder().decode(this.take());
  }
}
