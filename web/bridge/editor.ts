// A CodeMirror pane. It owns its text, so a keystroke never copies a large module.

import { EditorState, type Extension, StateEffect } from "@codemirror/state";
import { EditorView, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import styles from "../../static/styles/editor.css";
import type { Diagnostic } from "./aids";
import { type Blocks, blocks, foldAt, setBlocks } from "./blocks";
import { bodyHandles } from "./bodies";

import { highlight } from "./highlight";
import type { Language } from "./language";

import { centreInPane, lead, scrollTogether } from "./scroll";
import { setTints, type Tint, tints } from "./tint";
import { directTyping } from "./typing";

/** `EditorEvent` in bridge.rs. */
type EditorEvent =
  | { Edited: { line: number; added: number } }
  | { Pointed: number }
  | { Hovered: number }
  | { Folded: [number, number] }
  | { Unfolded: { first: number; last: number; cursor?: number } };

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Editor {
  readonly element: HTMLElement = document.createElement("div");
  private readonly view: EditorView;
  private readonly extensions: Extension[];
  private aids?: typeof import("./aids");
  private diagnostics: Diagnostic[] = [];
  private hoveredFate?: HTMLElement;

  constructor(
    label: string,
    private readonly editable: boolean,
    private readonly language: Language,
    private readonly emit: (event: EditorEvent) => void,
  ) {
    this.extensions = [
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      editable
        ? [directTyping(), placeholder("Paste LLVM IR here, or drop a .ll file.")]
        : EditorState.readOnly.of(true),
      // Going to the start of a line brings its sign back into sight too.
      EditorView.scrollMargins.of((view) => ({ left: view.contentDOM.offsetLeft + 12 })),
      EditorView.updateListener.of((update) => this.report(update)),
      EditorView.domEventHandlers({
        // The page opens a dropped file; CodeMirror would paste it.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
      lineNumbers(),
      bodyHandles((first, last) => this.toggle(first, last)),
      highlight(language),
      tints,
      blocks,
      scrollTogether,
      centreInPane,
    ];
    // In a shadow root CodeMirror needs no inline styles, which the page's policy forbids.
    const root = this.element.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    this.view = new EditorView({ parent: root, root, extensions: this.extensions });
  }

  /** Downloads and adds the aids. */
  async equip(): Promise<void> {
    this.aids = await import("./aids");
    const added = this.aids.extensions(this.editable, this.language, (line, fate) => {
      this.hoveredFate = fate;
      this.emit({ Hovered: line });
    });
    this.extensions.push(added);
    this.view.dispatch({ effects: StateEffect.appendConfig.of(added) });
    this.underline(this.diagnostics);
  }

  /** A string would cross to Rust a character at a time. */
  bytes(): Uint8Array {
    return encoder.encode(this.view.state.doc.toString());
  }

  lines(): number {
    return this.view.state.doc.lines;
  }

  /** Starts over with another text, and no undo history. */
  open(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
    this.diagnostics = [];
  }

  /** Replaces the text as an edit would, so it can be undone. */
  replace(bytes: Uint8Array): void {
    const insert = decoder.decode(bytes);
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  tint(layer: string, list: Tint[]): void {
    this.view.dispatch({ effects: setTints.of({ layer, tints: list }) });
  }

  align(spacersAndFolds: Blocks): void {
    this.view.dispatch({ effects: setBlocks.of(spacersAndFolds) });
  }

  underline(diagnostics: Diagnostic[]): void {
    this.diagnostics = diagnostics;
    this.aids?.underline(this.view, diagnostics);
  }

  /** Scrolls a line to the middle, unless it is in sight already. */
  reveal(line: number): void {
    const { from } = this.view.state.doc.line(Math.max(1, Math.min(line, this.lines())));
    const { top, bottom } = this.view.lineBlockAt(from);
    const { scrollTop, clientHeight } = this.view.scrollDOM;
    lead(this.view);
    if (top < scrollTop || bottom > scrollTop + clientHeight) {
      this.view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "center" }) });
    }
  }

  /** Completes the tooltip of the node that was last hovered. */
  describe(fate: string): void {
    if (this.hoveredFate) this.hoveredFate.textContent = fate;
  }

  private report({ state, startState, transactions, docChanged, selectionSet }: ViewUpdate): void {
    const { head, empty } = state.selection.main;
    const line = state.doc.lineAt(head).number;
    if (docChanged) {
      if (!state.readOnly)
        this.emit({ Edited: { line, added: state.doc.lines - startState.doc.lines } });
    } else if (selectionSet) {
      const fold = foldAt(this.view, head);
      if (fold) this.emit({ Unfolded: { ...fold, cursor: line } });
      if (empty && transactions.some((made) => made.isUserEvent("select")))
        this.emit({ Pointed: line });
    }
  }

  private toggle(first: number, last: number): void {
    const fold = foldAt(this.view, this.view.state.doc.line(first).from);
    this.emit(fold ? { Unfolded: fold } : { Folded: [first, last] });
  }
}
