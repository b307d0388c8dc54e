// The notes at the right edge of a pane, and the highlighted parts of its lines.

import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  gutter,
  GutterMarker,
  highlightActiveLineGutter,
} from "@codemirror/view";
import { type Bytes, stretchOf } from "./position";

/** `Note` in bridge.rs. */
export interface Note {
  line: number;
  text: string;
  class: string;
  stressed: Bytes[];
}

interface Notes {
  markers: RangeSet<GutterMarker>;
  stresses: DecorationSet;
}

export const setNotes = StateEffect.define<Note[]>();

const stress = Decoration.mark({ class: "stressed" });

const field = StateField.define<Notes>({
  create: () => ({ markers: RangeSet.empty, stresses: Decoration.none }),
  update({ markers, stresses }, { changes, effects, newDoc }) {
    const effect = effects.find((candidate) => candidate.is(setNotes));
    if (effect) return place(effect.value, newDoc);
    return { markers: markers.map(changes), stresses: stresses.map(changes) };
  },
  provide: (self) => EditorView.decorations.from(self, ({ stresses }) => stresses),
});

export const notes: Extension = [
  field,
  highlightActiveLineGutter(),
  gutter({ class: "notes", side: "after", markers: (view) => view.state.field(field).markers }),
];

function place(list: Note[], doc: Text): Notes {
  const placed = list
    .filter(({ line }) => line <= doc.lines)
    .map((note) => ({ note, line: doc.line(note.line) }));
  const markers = placed
    .filter(({ note }) => note.text)
    .map(({ note, line }) => new Marker(note, line.length).range(line.from));
  const stresses = placed.flatMap(({ note, line }) =>
    note.stressed
      .map((bytes) => stretchOf(line, bytes))
      .filter(({ from, to }) => from < to)
      .map(({ from, to }) => stress.range(from, to)),
  );
  return { markers: RangeSet.of(markers, true), stresses: Decoration.set(stresses, true) };
}

class Marker extends GutterMarker {
  constructor(
    private readonly note: Note,
    private readonly lineLength: number,
  ) {
    super();
  }

  override eq({ note, lineLength }: Marker): boolean {
    return (
      note.text === this.note.text &&
      note.class === this.note.class &&
      lineLength === this.lineLength
    );
  }

  override toDOM(): Node {
    const { text, class: className } = this.note;
    const element = Object.assign(document.createElement("span"), {
      textContent: text,
      title: text,
      className: `note ${className}`,
    });
    element.style.setProperty("--line-length", String(this.lineLength));
    return element;
  }
}
