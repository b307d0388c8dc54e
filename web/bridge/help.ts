// Tooltips and completion.

import { autocompletion, type Completion, insertCompletionText } from "@codemirror/autocomplete";
import type { Extension, Text } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import type { Language } from "./language";
import { definitionOf, REFERENCE, wordAt } from "./references";

const LONGEST_DEFINITION = 600;

/** `describe` is given the line of a hovered node, and an element to write its fate in. */
export function hover(
  language: Language,
  describe: (line: number, fate: HTMLElement) => void,
): Extension {
  const node = (doc: Text, position: number): Tooltip | undefined => {
    const reference = wordAt(doc, position, REFERENCE);
    const line = reference && definitionOf(doc, reference.text);
    if (!line) return undefined;
    const cut = line.length > LONGEST_DEFINITION ? "…" : "";
    const fate = block("fate", "");
    describe(line.number, fate);
    return tooltip(
      reference,
      block("definition", line.text.slice(0, LONGEST_DEFINITION) + cut),
      fate,
    );
  };
  const word = (doc: Text, position: number): Tooltip | undefined => {
    const found = wordAt(doc, position, /!?\w+:?/g);
    const meaning = found && language.meaning(doc.sliceString(doc.lineAt(position).from, found.to));
    return meaning ? tooltip(found, block("meaning", meaning)) : undefined;
  };
  return hoverTooltip(
    ({ state: { doc } }, position) => node(doc, position) ?? word(doc, position) ?? null,
    { hideOnChange: true },
  );
}

export function completion(language: Language): Extension {
  return autocompletion({
    icons: false,
    override: [
      ({ state: { doc }, pos, explicit }) => {
        const found = language.completions(doc.sliceString(doc.lineAt(pos).from, pos));
        if (!found || (found.typed === 0 && !explicit)) return null;
        return {
          from: pos - found.typed,
          options: found.words.map(([label, info]) => ({ label, info, apply })),
        };
      },
    ],
  });
}

/** Also replaces what is there already of the word and its colon, behind the cursor. */
function apply(view: EditorView, { label }: Completion, from: number, to: number): void {
  const { doc } = view.state;
  const [rest = "", letters = ""] = /^(\w*)(?:: ?)?/.exec(doc.sliceString(to, doc.lineAt(to).to))!;
  const isSameWord = !letters || label.startsWith(doc.sliceString(from, to) + letters);
  view.dispatch(insertCompletionText(view.state, label, from, isSameWord ? to + rest.length : to));
}

function tooltip({ from, to }: { from: number; to: number }, ...parts: HTMLElement[]): Tooltip {
  const dom = block("help", "");
  dom.append(...parts);
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}

function block(className: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement("div"), { className, textContent });
}
