// What the editors ask Rust about IR.

/** `Language` in language.rs. Each method is given text from one line. */
export interface Language {
  colours(line: string): Uint32Array;
  meaning(upToWord: string): string | undefined;
  completions(
    upToCursor: string,
  ): { typed: number; words: [word: string, meaning: string][] } | undefined;
}
