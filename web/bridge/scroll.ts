// Scrolls the panes together. The pane that the user last touched leads and the others follow,
// so a pane that shifts because its text was replaced never drags the one being edited.

import { EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const views = new Set<EditorView>();
let leader: EditorView | undefined;

/** Each pane shows a line of its own, until the user scrolls or types. */
let areApart = false;

export function lead(view: EditorView, isApart: boolean): void {
  if (views.has(view)) [leader, areApart] = [view, isApart];
}

function follow(): void {
  const shown = [...views].filter((view) => view.dom.offsetParent);
  const source = shown.find((view) => view === leader) ?? shown[0];
  if (!source || areApart) return;
  const top = source.scrollDOM.scrollTop;
  for (const { scrollDOM } of shown) {
    if (scrollDOM.scrollTop !== top) scrollDOM.scrollTop = top;
  }
}

export const scrollTogether = ViewPlugin.define((view) => {
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: true, capture: true };
  for (const touch of ["pointermove", "pointerdown", "wheel", "keydown", "focusin"]) {
    const rejoins = touch !== "pointermove" && touch !== "focusin";
    view.dom.addEventListener(touch, () => lead(view, areApart && !rejoins), options);
  }
  view.scrollDOM.addEventListener("scroll", follow, options);
  views.add(view);
  return {
    update(update: ViewUpdate): void {
      if (update.geometryChanged) view.requestMeasure({ read: () => {}, write: follow });
    },
    destroy(): void {
      listening.abort();
    },
  };
});

/**
 * Centres a line that is out of sight, within its pane alone: on a phone, the page would scroll too.
 * The heights of lines that have just been broken or joined are not known any sooner than this.
 */
export const centreInPane = EditorView.scrollHandler.of((view, { head }, { y }) => {
  const { from, top, bottom, height } = view.lineBlockAt(head);
  if (y !== "center" || head !== from) return false;
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom > scrollTop + clientHeight) {
    view.scrollDOM.scrollTo(0, top - (clientHeight - height) / 2);
  }
  return true;
});
