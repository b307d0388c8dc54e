// From a function's arguments to a call of the engine, and from its answer to a result or an error.

import type { Engine } from "./types.js";

/** Textual IR, or the bytes of a file: text, bitcode, an object or an archive. */
export type Content = string | Uint8Array | ArrayBuffer;

/** `name` is what messages call it, and `member` chooses one module of a file that has several. */
export type Input = Content | { content: Content; name?: string; member?: string };

export type Message = Engine.Message;

export interface Listening {
  /** Is given each warning and note. Without it, warnings go to `console.warn`. */
  onMessage?: ((message: Message) => void) | undefined;
}

/** Bad input or options, or a function that could not give what it was asked for. */
export class ClonescopeError extends Error {
  override readonly name = "ClonescopeError";
  /** The place of the first error, as far as it has one. Lines and columns count from 1. */
  readonly file: string | null;
  readonly line: number | null;
  readonly column: number | null;
  /** Every message of the call. */
  readonly messages: Message[];
  /** What the command line would have printed all the same, such as a partly repaired module. */
  readonly output: string;

  constructor(messages: Message[], output: string) {
    const first = messages.find(({ severity }) => severity === "error") ?? messages.at(-1);
    super(first ? described(first) : "the input cannot be read");
    this.file = first?.file ?? null;
    this.line = first?.line ?? null;
    this.column = first?.column ?? null;
    this.messages = messages;
    this.output = output;
  }
}

/** The exit statuses of the command line. */
const FOUND = 1;
const REFUSED = 2;

/** A text cannot say that something went wrong, so whatever the command finds is an error. */
export const text = (
  name: string,
  inputs: readonly Input[],
  options?: Listening,
): Promise<string> => run(name, inputs, options ?? {}, FOUND);

export const json = async <T>(
  name: string,
  inputs: readonly Input[],
  options?: Listening,
): Promise<T> => JSON.parse(await run(name, inputs, options ?? {}, REFUSED));

async function run(
  name: string,
  inputs: readonly Input[],
  { onMessage = warn, ...options }: Listening,
  failing: number,
): Promise<string> {
  const request = {
    function: name,
    files: inputs.map(file),
    options: Object.entries(options).flatMap(words),
  };
  const { status, output, messages } = await (await import("./engine.js")).call(request);
  const printed = new TextDecoder().decode(output);
  if (status >= failing) throw new ClonescopeError(messages, printed);
  for (const message of messages) onMessage(message);
  return printed;
}

function file(
  input: Input,
  index: number,
): { name: string; member: string | undefined; content: Uint8Array } {
  const named = typeof input === "object" && input !== null && "content" in input;
  const { content, name, member } = named ? input : { content: input };
  const unnamed = index === 0 ? "input.ll" : `input-${index + 1}.ll`;
  return { name: name ?? unnamed, member, content: bytes(content) };
}

function bytes(content: Content): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  if (!ArrayBuffer.isView(content)) throw new TypeError("an input is a string or bytes");
  return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
}

/** `noParent: true` is `--no-parent`, and `with: ["a", "b"]` is `--with=a --with=b`. */
function words([name, value]: [string, unknown]): string[] {
  const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  if (value === undefined || value === null || value === false) return [];
  if (value === true) return [flag];
  // An empty list is passed on too, since `only: []` does not mean the same as leaving `only` out.
  const values = [value].flat();
  return values.length === 0 ? [`${flag}=`] : values.map((each) => `${flag}=${String(each)}`);
}

function warn(message: Message): void {
  if (message.severity !== "note") console.warn(described(message));
}

function described({ file: name, line, column, text: said, help }: Message): string {
  const place = [name, line, column].filter((part) => part !== null).join(":");
  return `${place && `${place}: `}${said}${help === null ? "" : `; ${help}`}`;
}
