// Colours the lines on screen. Every token of IR can be told without looking past its line.

import type { Extension, Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Language } from "./language";

const CLASSES = ["comment", "string", "name", "node", "kind", "field", "keyword"];
const marks = CLASSES.map((name) => Decoration.mark({ class: `token-${name}` }));

export function highlight(language: Language): Extension {
  return EditorView.decorations.of(({ state: { doc }, visibleRanges }) => {
    const tokens: Range<Decoration>[] = [];
    for (const visible of visibleRanges) {
      const last = doc.lineAt(visible.to).number;
      for (let number = doc.lineAt(visible.from).number; number <= last; number++) {
        const line = doc.line(number);
        const stretches = language.colours(line.text);
        for (let index = 0; index < stretches.length; index += 3) {
          const [start = 0, end = 0, colour = 0] = stretches.subarray(index, index + 3);
          const from = Math.max(line.from + start, visible.from);
          const to = Math.min(line.from + end, visible.to);
          if (from < to && marks[colour]) tokens.push(marks[colour].range(from, to));
        }
      }
    }
    return Decoration.set(tokens);
  });
}
