// A handle in the gutter beside each function, which folds its body.

import type { Extension, Text } from "@codemirror/state";
import { gutter, GutterMarker } from "@codemirror/view";

const HEADER = /^define .*\{\s*$/;

class Handle extends GutterMarker {
  override toDOM(): Node {
    return Object.assign(document.createElement("span"), {
      textContent: "▾",
      title: "Fold or unfold",
    });
  }
}

const handle = new Handle();

/** `toggle` is given the first and last line of the body whose handle was clicked. */
export function bodyHandles(toggle: (first: number, last: number) => void): Extension {
  return gutter({
    class: "handles",
    lineMarker: (view, { from }) => (HEADER.test(view.state.doc.lineAt(from).text) ? handle : null),
    domEventHandlers: {
      click({ state: { doc } }, { from }) {
        const { number, text } = doc.lineAt(from);
        const end = HEADER.test(text) ? closingLine(doc, number) : 0;
        if (end > number + 1) toggle(number + 1, end - 1);
        return true;
      },
    },
  });
}

function closingLine(doc: Text, header: number): number {
  let line = header;
  while (line < doc.lines && !doc.line(line).text.startsWith("}")) line++;
  return line;
}
