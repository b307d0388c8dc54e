// Tints whole lines. A layer keeps runs of lines, which follow edits, and only the lines on
// screen become decorations, so a tint on every line of a large module costs next to nothing.

import {
  type Line,
  type Range,
  type Text,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import { Decoration, type DecorationSet } from "@codemirror/view";
import { onVisibleLines } from "./visible";

/** The lines `first` to `last`, counted from 1, get the CSS class `class`. */
export interface Tint {
  first: number;
  last: number;
  class: string;
}

/** Replaces the tints of one named layer. */
export const setTints = StateEffect.define<{ layer: string; tints: Tint[] }>();

export const tints = StateField.define<Map<string, DecorationSet>>({
  create: () => new Map(),
  update(old, { changes, effects, newDoc }) {
    const layers = new Map([...old].map(([name, runs]) => [name, runs.map(changes)]));
    for (const effect of effects) {
      if (effect.is(setTints)) layers.set(effect.value.layer, toRuns(effect.value.tints, newDoc));
    }
    return layers;
  },
  provide: (field) =>
    onVisibleLines(
      (view, line) => ofLine(line, view.state.field(field)),
      ({ transactions }) =>
        transactions.some(({ effects }) => effects.some((effect) => effect.is(setTints))),
    ),
});

function toRuns(list: Tint[], doc: Text): DecorationSet {
  const runs = list
    .filter(({ last }) => last <= doc.lines)
    .map((tint) => ({ ...tint, from: doc.line(tint.first).from, to: doc.line(tint.last).to }))
    .filter(({ from, to }) => from < to)
    .map((tint) => Decoration.mark({ class: tint.class }).range(tint.from, tint.to));
  return RangeSet.of(runs, true);
}

function ofLine(line: Line, layers: Map<string, DecorationSet>): Range<Decoration>[] {
  const found: Range<Decoration>[] = [];
  for (const runs of layers.values()) {
    runs.between(line.from, line.to, (_from, _to, run) => {
      found.push(Decoration.line({ class: run.spec.class }).range(line.from));
    });
  }
  return found;
}
