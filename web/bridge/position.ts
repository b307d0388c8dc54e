// The engine counts UTF-8 bytes, and CodeMirror UTF-16 units.

import type { Line } from "@codemirror/state";

export interface Bytes {
  start: number;
  end: number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Where some bytes of a line are in the document. */
export function stretchOf(line: Line, { start, end }: Bytes): { from: number; to: number } {
  const encoded = encoder.encode(line.text);
  const position = (byte: number): number =>
    line.from + decoder.decode(encoded.subarray(0, byte)).length;
  return { from: position(start), to: position(end) };
}
