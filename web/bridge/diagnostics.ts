// Underlines what the engine found wrong with a text.

import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";

/** `Diagnostic` in the engine's protocol. */
export interface Diagnostic {
  severity: keyof typeof SEVERITIES;
  line: number;
  bytes: { start: number; end: number };
  message: string;
  help?: string;
}

const SEVERITIES = { Error: "error", Warning: "warning", Note: "hint" } as const;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function underline(view: EditorView, diagnostics: Diagnostic[]): void {
  const { doc } = view.state;
  const placed = diagnostics.map(({ severity, line, bytes, message, help }) => {
    const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    // The engine counts UTF-8 bytes, and CodeMirror UTF-16 units.
    const encoded = encoder.encode(text);
    const position = (byte: number): number =>
      from + decoder.decode(encoded.subarray(0, byte)).length;
    return {
      from: position(bytes.start),
      to: position(bytes.end),
      severity: SEVERITIES[severity],
      message: help ? `${message}\n${help}` : message,
    };
  });
  view.dispatch(setDiagnostics(view.state, placed));
}
