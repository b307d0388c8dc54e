// A CodeMirror pane. It reports edits as changes, so a keystroke never copies a large module.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import styles from "../../static/styles/editor.css";
import { type Blocks, blocks, foldAt, setBlocks } from "./blocks";
import { bodyHandles } from "./bodies";
import { cLanguage } from "./c";
import { type Diagnostic, underline } from "./diagnostics";
import { completion, hover } from "./help";
import { highlight } from "./highlight";
import type { Language } from "./language";
import { type Note, notes, setNotes } from "./notes";
import { references } from "./references";
import { centreInPane, lead, scrollTogether } from "./scroll";
import { searching } from "./search";
import { setTints, type Tint, tints } from "./tint";
import { directTyping, withoutByteOrderMarks } from "./typing";

/** `Edit` in state/text.rs. */
interface Edit {
  from: number;
  to: number;
  insert: string;
}

/** `EditorEvent` in state/action.rs. */
type EditorEvent =
  | { Edited: { edits: Edit[]; cursor: number } }
  | { Pointed: number }
  | { Hovered: number }
  | { Folded: [number, number] }
  | { Unfolded: { first: number; last: number; cursor?: number } }
  | { Viewed: { lines: number[]; columns: number } };

/** The room for a line's sign, as `padding-left` in editor.css. */
const SIGN_WIDTH = 15;

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class Editor {
  readonly element: HTMLElement = document.createElement("div");
  private readonly view: EditorView;
  private readonly extensions: Extension[];
  private hoveredFate?: HTMLElement;
  private columns = 0;

  /** Without a `language` of IR, it is for source. */
  constructor(
    label: string,
    editable: boolean,
    language: Language | undefined,
    private readonly emit: (event: EditorEvent) => void,
  ) {
    this.extensions = [
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      editable ? [directTyping(), withoutByteOrderMarks, history()] : EditorState.readOnly.of(true),
      // Going to the start of a line brings its sign back into sight too.
      EditorView.scrollMargins.of((view) => ({ left: view.contentDOM.offsetLeft + 12 })),
      EditorView.updateListener.of((update) => this.report(update)),
      EditorView.updateListener.of((update) => this.reportViewport(update)),
      EditorView.domEventHandlers({
        // The page opens a dropped file; CodeMirror would paste it.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
      lineNumbers(),
      language
        ? this.forModules(language, editable)
        : [cLanguage(), placeholder("Type C or C++ here, or drop a .c or .cpp file.")],
      tints,
      blocks,
      notes,
      centreInPane,
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      searching,
    ];
    // In a shadow root CodeMirror needs no inline styles, which the page's policy forbids.
    const root = this.element.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    this.view = new EditorView({ parent: root, root, extensions: this.extensions });
  }

  lines(): number {
    return this.view.state.doc.lines;
  }

  /** Starts over with another text, and no undo history. */
  open(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** Replaces the text in a way that can be undone, and reports no edit. */
  replace(insert: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, annotations: Transaction.remote.of(true), filter: false });
  }

  tint(layer: string, list: Tint[]): void {
    this.view.dispatch({ effects: setTints.of({ layer, tints: list }) });
  }

  align(spacersAndFolds: Blocks): void {
    this.view.dispatch({ effects: setBlocks.of(spacersAndFolds) });
  }

  annotate(list: Note[]): void {
    this.view.dispatch({ effects: setNotes.of(list) });
  }

  underline(diagnostics: Diagnostic[]): void {
    underline(this.view, diagnostics);
  }

  /** Scrolls to the start of a line, and brings that to the middle unless it is in sight already. */
  reveal(line: number, isApart: boolean): void {
    const { from } = this.view.state.doc.line(Math.max(1, Math.min(line, this.lines())));
    lead(this.view, isApart);
    this.view.scrollDOM.scrollLeft = 0;
    this.view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }

  /** Completes the tooltip of the node that was last hovered. */
  describe(fate: string): void {
    if (this.hoveredFate) this.hoveredFate.textContent = fate;
  }

  private forModules(language: Language, editable: boolean): Extension {
    return [
      editable
        ? [completion(language), placeholder("Paste LLVM IR here, or drop a .ll or .bc file.")]
        : [],
      bodyHandles((first, last) => this.toggle(first, last)),
      highlight(language),
      scrollTogether,
      references(),
      hover(language, (line, fate) => {
        this.hoveredFate = fate;
        this.emit({ Hovered: line });
      }),
    ];
  }

  private report({ state, changes, transactions, docChanged, selectionSet }: ViewUpdate): void {
    const { head, empty } = state.selection.main;
    const line = state.doc.lineAt(head).number;
    if (docChanged) {
      if (transactions.some((made) => made.annotation(Transaction.remote))) return;
      const edits: Edit[] = [];
      changes.iterChanges((start, end, from, _to, inserted) => {
        edits.push({ from, to: from + end - start, insert: inserted.toString() });
      });
      this.emit({ Edited: { edits, cursor: line } });
    } else if (selectionSet) {
      const fold = foldAt(this.view, head);
      if (fold) this.emit({ Unfolded: { ...fold, cursor: line } });
      if (empty && transactions.some((made) => made.isUserEvent("select")))
        this.emit({ Pointed: line });
    }
  }

  private reportViewport({ view, docChanged, viewportChanged, geometryChanged }: ViewUpdate): void {
    if (!view.inView || !(viewportChanged || geometryChanged)) return;
    const lines = view.viewportLineBlocks.map(({ from }) => view.state.doc.lineAt(from).number);
    // Measuring straight after a key would force a layout.
    if (!docChanged) {
      const width = view.scrollDOM.clientWidth - view.contentDOM.offsetLeft - SIGN_WIDTH;
      this.columns = Math.max(0, Math.floor(width / view.defaultCharacterWidth));
    }
    this.emit({ Viewed: { lines, columns: this.columns } });
  }

  private toggle(first: number, last: number): void {
    const fold = foldAt(this.view, this.view.state.doc.line(first).from);
    this.emit(fold ? { Unfolded: fold } : { Folded: [first, last] });
  }
}
