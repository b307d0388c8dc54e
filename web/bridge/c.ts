// Colours and indents C and C++.

import { indentOnInput, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import type { Extension } from "@codemirror/state";
import { tagHighlighter, tags } from "@lezer/highlight";

const colours = tagHighlighter([
  { tag: tags.comment, class: "token-comment" },
  { tag: tags.string, class: "token-string" },
  { tag: [tags.number, tags.atom], class: "token-node" },
  { tag: tags.meta, class: "token-kind" },
  { tag: [tags.keyword, tags.typeName], class: "token-keyword" },
]);

export function cLanguage(): Extension {
  return [StreamLanguage.define(cpp), syntaxHighlighting(colours), indentOnInput()];
}
