// The spacers, folds and line breaks that keep two panes aligned. Each knows its exact height before it is
// drawn, so equal scroll offsets always show corresponding lines.

import { type Text, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

/** As `line-height` in editor.css. */
const LINE_HEIGHT = 20;

export interface Blocks {
  /** Blank rows below a line; line 0 is the top. */
  spacers: { after: number; rows: number }[];
  folds: Lines[];
  /** Each with its line, and its position in that. */
  breaks: [number, number][];
}

interface Lines {
  first: number;
  last: number;
}

export const setBlocks = StateEffect.define<Blocks>();

export const blocks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { changes, effects, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(setBlocks));
    return effect ? decorate(effect.value, newDoc) : old.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The lines of the fold that hides a position, if one does. */
export function foldAt(view: EditorView, position: number): Lines | undefined {
  const { doc } = view.state;
  let lines: Lines | undefined;
  view.state.field(blocks).between(position, position, (from, to) => {
    if (from < to) lines = { first: doc.lineAt(from).number, last: doc.lineAt(to).number };
  });
  return lines;
}

function decorate({ spacers, folds, breaks }: Blocks, doc: Text): DecorationSet {
  const padded = spacers
    .filter(({ after }) => after <= doc.lines)
    .map(({ after, rows }) =>
      Decoration.widget({ widget: new Spacer(rows), block: true, side: after ? 1 : -1 }).range(
        after ? doc.line(after).to : 0,
      ),
    );
  const folded = folds
    .filter(({ last }) => last <= doc.lines)
    .map(({ first, last }) =>
      Decoration.replace({ widget: new Fold(last - first + 1), block: true }).range(
        doc.line(first).from,
        doc.line(last).to,
      ),
    );
  const broken = breaks
    .filter(([line, position]) => line <= doc.lines && position < doc.line(line).length)
    .map(([line, position]) => lineBreak.range(doc.line(line).from + position));
  return Decoration.set([...padded, ...folded, ...broken], true);
}

class Break extends WidgetType {
  override get lineBreaks(): number {
    return 1;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { className: "break" });
  }
}

const lineBreak = Decoration.widget({ widget: new Break(), side: -1 });

class Spacer extends WidgetType {
  constructor(private readonly rows: number) {
    super();
  }

  override eq(other: Spacer): boolean {
    return other.rows === this.rows;
  }

  override get estimatedHeight(): number {
    return this.rows * LINE_HEIGHT;
  }

  toDOM(): HTMLElement {
    const spacer = document.createElement("div");
    spacer.className = "spacer";
    spacer.style.height = `${this.estimatedHeight}px`;
    return spacer;
  }
}

class Fold extends WidgetType {
  constructor(private readonly lines: number) {
    super();
  }

  override eq(other: Fold): boolean {
    return other.lines === this.lines;
  }

  override get estimatedHeight(): number {
    return LINE_HEIGHT;
  }

  toDOM(view: EditorView): HTMLElement {
    const fold = document.createElement("div");
    fold.className = "fold";
    fold.textContent = `${this.lines.toLocaleString("en")} ${this.lines === 1 ? "line" : "lines"} folded`;
    // A fold opens whenever the cursor enters it.
    fold.addEventListener("click", () =>
      view.dispatch({ selection: { anchor: view.posAtDOM(fold) } }),
    );
    return fold;
  }
}
