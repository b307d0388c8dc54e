// Underlines what the engine found wrong with a text.

import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { type Bytes, stretchOf } from "./position";

/** `Diagnostic` in the engine's protocol. */
export interface Diagnostic {
  severity: "error" | "warning" | "note";
  line: number;
  bytes: Bytes;
  message: string;
  help?: string;
}

export function underline(view: EditorView, diagnostics: Diagnostic[]): void {
  const { doc } = view.state;
  const placed = diagnostics.map(({ severity, line, bytes, message, help }) => {
    return {
      ...stretchOf(doc.line(Math.max(1, Math.min(line, doc.lines))), bytes),
      severity: severity === "note" ? ("hint" as const) : severity,
      message: help ? `${message}\n${help}` : message,
    };
  });
  view.dispatch(setDiagnostics(view.state, placed));
}
