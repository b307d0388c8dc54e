// Enters plain typing straight into the document. The browser's own way is to edit the page, which
// CodeMirror then reads back: that is slower, and over a selection it leaves inline styles, which
// the policy forbids. Composition and autocorrection are still left to the browser.

import { type ChangeSpec, EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

export function directTyping(): Extension {
  let lastKey = "";
  return EditorView.domEventHandlers({
    keydown: ({ key }) => void (lastKey = key),
    beforeinput({ inputType, data }, view) {
      if (inputType !== "insertText" || !data || view.composing) return false;
      if (data !== lastKey) {
        // With no key before it, a selection made by script would reach CodeMirror only afterwards.
        document.dispatchEvent(new Event("selectionchange"));
        if (view.state.selection.main.empty) return false;
      }
      lastKey = "";
      view.dispatch(view.state.replaceSelection(data), {
        userEvent: "input.type",
        scrollIntoView: true,
      });
      return true;
    },
  });
}

/** Text that is copied from a file may begin with the file's byte order mark. */
export const withoutByteOrderMarks = EditorState.transactionFilter.of((transaction) => {
  const changes: ChangeSpec[] = [];
  transaction.changes.iterChanges((_start, _end, from, _to, inserted) => {
    if (inserted.sliceString(0, 1) === "\uFEFF") changes.push({ from, to: from + 1 });
  });
  return changes.length > 0 ? [transaction, { changes, sequential: true }] : transaction;
});
