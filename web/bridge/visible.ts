// Decorations for only the lines on screen. A keystroke redoes only the lines that it changed.

import type { Extension, Line, Range } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

/** Decorates the part of a line from `from` to `to`. A very long line is only partly on screen. */
type Decorate = (view: EditorView, line: Line, from: number, to: number) => Range<Decoration>[];

/** `isOutdated` says whether an update needs all lines redone although they stay where they are. */
export function onVisibleLines(
  decorate: Decorate,
  isOutdated: (update: ViewUpdate) => boolean = () => false,
): Extension {
  const redo = (
    view: EditorView,
    old: DecorationSet,
    start: number,
    end: number,
  ): DecorationSet => {
    const { doc } = view.state;
    const [first, last] = [doc.lineAt(start).from, doc.lineAt(end).to];
    const add: Range<Decoration>[] = [];
    for (const visible of view.visibleRanges) {
      const stop = Math.min(visible.to, last);
      for (let from = Math.max(visible.from, first); from <= stop;) {
        const line = doc.lineAt(from);
        add.push(...decorate(view, line, from, Math.min(line.to, stop)));
        from = line.to + 1;
      }
    }
    return old.update({ add, sort: true, filter: () => false, filterFrom: first, filterTo: last });
  };
  const all = (view: EditorView): DecorationSet =>
    redo(view, Decoration.none, 0, view.state.doc.length);
  return ViewPlugin.define(
    (view) => ({
      set: all(view),
      update(update: ViewUpdate): void {
        if (update.viewportMoved || isOutdated(update)) this.set = all(view);
        else {
          this.set = this.set.map(update.changes);
          update.changes.iterChangedRanges((_from, _to, start, end) => {
            this.set = redo(view, this.set, start, end);
          });
        }
      },
    }),
    { decorations: ({ set }) => set },
  );
}
