// Shows the definition of the `!N` under the pointer, which is often thousands of lines away.

import type { Text } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";

const LONGEST_SHOWN = 600;

/** The number of the `!N` at a position, and where it stands. */
export function referenceAt(
  doc: Text,
  position: number,
): { number: number; from: number; to: number } | undefined {
  const line = doc.lineAt(position);
  for (const match of line.text.matchAll(/!(\d{1,9})\b/g)) {
    const from = line.from + match.index;
    const to = from + match[0].length;
    if (from <= position && position <= to) return { number: Number(match[1]), from, to };
  }
  return undefined;
}

export const hover = hoverTooltip(({ state: { doc } }, position) => {
  const reference = referenceAt(doc, position);
  // At the start of a line it is the definition itself.
  if (!reference || reference.from === doc.lineAt(position).from) return null;
  const definition = new RegExp(`^\\s*!${reference.number}\\s*=`);
  for (const line of doc.iterLines()) {
    if (!definition.test(line)) continue;
    const dom = document.createElement("div");
    dom.className = "definition";
    dom.textContent = line.length > LONGEST_SHOWN ? `${line.slice(0, LONGEST_SHOWN)}…` : line;
    return { pos: reference.from, end: reference.to, above: true, create: () => ({ dom }) };
  }
  return null;
});
