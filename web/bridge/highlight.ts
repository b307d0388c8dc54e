// Colours the lines on screen. Every token of IR can be told without looking past its line.

import type { Extension, Range } from "@codemirror/state";
import { Decoration } from "@codemirror/view";
import type { Language } from "./language";
import { onVisibleLines } from "./visible";

const CLASSES = ["comment", "string", "name", "node", "kind", "field", "keyword"];
const marks = CLASSES.map((name) => Decoration.mark({ class: `token-${name}` }));

export function highlight(language: Language): Extension {
  return onVisibleLines((_, line, visibleFrom, visibleTo) => {
    const tokens: Range<Decoration>[] = [];
    const stretches = language.colours(line.text);
    for (let index = 0; index < stretches.length; index += 3) {
      const [start = 0, end = 0, colour = 0] = stretches.subarray(index, index + 3);
      const from = Math.max(line.from + start, visibleFrom);
      const to = Math.min(line.from + end, visibleTo);
      if (from < to && marks[colour]) tokens.push(marks[colour].range(from, to));
    }
    return tokens;
  });
}
