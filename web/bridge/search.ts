// Searching a pane. CodeMirror compares one character at a time, which takes over half a second in
// a 10 MB module, so it is kept away from the stretches that do not have the text at all.

import { findNext, findPrevious, getSearchQuery, search, searchKeymap } from "@codemirror/search";
import type { EditorState, Extension } from "@codemirror/state";
import { type Command, keymap, ViewPlugin } from "@codemirror/view";

/** Printable ASCII without a backslash, which would start an escape. */
const PLAIN = /^[ -[\]-~]+$/;
/** How many characters are looked through at once. */
const STRETCH = 1 << 15;

/** Going from one position to another, the near end of the first match. */
function nearestMatch(state: EditorState, from: number, to: number): number | undefined {
  const query = getSearchQuery(state);
  const text = query.search.toLowerCase();
  const direction = Math.sign(to - from);
  for (let near = from; direction * (to - near) > 0; near += direction * STRETCH) {
    const far = near + direction * Math.min(STRETCH + text.length, Math.abs(to - near));
    const [start, end] = [Math.min(near, far), Math.max(near, far)];
    if (!state.sliceDoc(start, end).normalize("NFKD").toLowerCase().includes(text)) continue;
    const matches = Array.from({ [Symbol.iterator]: () => query.getCursor(state, start, end) });
    if (matches.length) return direction > 0 ? matches[0]?.from : matches.at(-1)?.to;
  }
  return undefined;
}

function quickened(find: Command, isForward: boolean): Command {
  return (view) => {
    const { state } = view;
    const query = getSearchQuery(state);
    if (query.regexp || !PLAIN.test(query.search)) return find(view);
    const [start, here, end] = isForward
      ? [0, state.selection.main.to, state.doc.length]
      : [state.doc.length, state.selection.main.from, 0];
    const anchor = nearestMatch(state, here, end) ?? nearestMatch(state, start, end);
    if (anchor === undefined) return true;
    view.dispatch({ selection: { anchor } });
    return find(view);
  };
}

const next = quickened(findNext, true);
const previous = quickened(findPrevious, false);

/** The panel calls CodeMirror's own commands, so its events are taken before they reach it. */
const panelEvents = ViewPlugin.define((view) => {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const take = (event: Event, control: string, command: Command): void => {
    if (!(event.target as Element).matches(`.cm-search [name=${control}]`)) return;
    event.stopPropagation();
    command(view);
  };
  const onClick = (event: MouseEvent): void => {
    take(event, "next", next);
    take(event, "prev", previous);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && !event.isComposing)
      take(event, "search", event.shiftKey ? previous : next);
  };
  view.dom.addEventListener("click", onClick, options);
  view.dom.addEventListener("keydown", onKey, options);
  return { destroy: () => listening.abort() };
});

export const searching: Extension = [
  search({ top: true }),
  keymap.of(
    searchKeymap.map((key) =>
      key.run === findNext ? { ...key, run: next, shift: previous } : key,
    ),
  ),
  panelEvents,
];
