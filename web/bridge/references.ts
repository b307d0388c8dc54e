// From a `!N` to its definition and back, and to its other uses.

import { openSearchPanel, SearchQuery, setSearchQuery } from "@codemirror/search";
import type { Extension, Line, Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

/** The match of a global pattern that touches a position, and where it stands. */
export function wordAt(
  doc: Text,
  position: number,
  pattern: RegExp,
): { text: string; from: number; to: number } | undefined {
  const line = doc.lineAt(position);
  for (const { 0: text, index } of line.text.matchAll(pattern)) {
    const [from, to] = [line.from + index, line.from + index + text.length];
    if (from <= position && position <= to) return { text, from, to };
  }
  return undefined;
}

export const REFERENCE = /!\d+\b/g;

export function definitionOf(doc: Text, reference: string): Line | undefined {
  const definition = new RegExp(`^\\s*${reference}\\s*=`);
  let number = 0;
  for (const text of doc.iterLines()) {
    number++;
    if (definition.test(text)) return doc.line(number);
  }
  return undefined;
}

export function references(): Extension {
  let trail: number[] = [];
  const follow = (view: EditorView, position: number): boolean => {
    const reference = wordAt(view.state.doc, position, REFERENCE);
    const line = reference && definitionOf(view.state.doc, reference.text);
    if (!line) return false;
    trail.push(position);
    return jump(view, line.from);
  };
  const back = (view: EditorView): boolean => {
    const position = trail.pop();
    return position !== undefined && jump(view, Math.min(position, view.state.doc.length));
  };
  return [
    keymap.of([
      { key: "F12", run: (view) => follow(view, view.state.selection.main.head), shift: findUses },
      { key: "Alt-ArrowLeft", mac: "Ctrl--", run: back },
    ]),
    EditorView.domEventHandlers({
      mousedown: (event, view) =>
        (event.ctrlKey || event.metaKey) && follow(view, view.posAtCoords(event, false)),
    }),
    EditorView.updateListener.of(({ docChanged, changes }) => {
      if (docChanged)
        trail = trail.filter((at) => at <= changes.length).map((at) => changes.mapPos(at));
    }),
  ];
}

/** Moves the cursor as a click would, which selects the line and opens its fold. */
function jump(view: EditorView, anchor: number): boolean {
  view.dispatch({ selection: { anchor }, userEvent: "select", scrollIntoView: true });
  view.focus();
  return true;
}

function findUses(view: EditorView): boolean {
  const reference = wordAt(view.state.doc, view.state.selection.main.head, REFERENCE);
  if (!reference) return false;
  openSearchPanel(view);
  view.dispatch({
    effects: setSearchQuery.of(new SearchQuery({ search: `${reference.text}\\b`, regexp: true })),
  });
  return true;
}
