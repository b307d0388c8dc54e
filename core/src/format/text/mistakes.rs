//! Recognises files that are often mistaken for textual IR, so that the error can say what to do.

use super::{Diagnostic, Severity, Span};

/// How much of the start of a text is looked at.
const SAMPLE: usize = 1 << 16;

#[rustfmt::skip]
const C_OPENINGS: &[&str] = &[
    "#include", "#define", "#pragma", "#if", "//", "int ", "void ", "char ", "float ", "double ", "long ",
    "unsigned ", "static ", "struct ", "class ", "typedef ", "template", "namespace ", "extern ", "const ",
    "return ", "auto ", "bool ",
];

/// Says what kind of file `text` is, given that it does not parse. Of these kinds, only MIR `has_ir` in it.
pub(super) fn identify(text: &[u8], has_ir: bool) -> Option<Diagnostic> {
    let sample = &text[..text.len().min(SAMPLE)];
    let lines = || sample.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let has_line = |openings: &[&str]| {
        lines().any(|line| openings.iter().any(|opening| line.starts_with(opening.as_bytes())))
    };
    let (what, cure) = if has_line(&["--- |", "# Machine code for", "# *** IR Dump"])
        || has_line(&["---"]) && has_line(&["name: "])
    {
        ("machine IR (MIR)", "take the IR from before code generation, as `clang -g -S -emit-llvm` writes it")
    } else if has_ir || has_line(&["define ", "declare "]) && !sample.contains(&0) {
        return None;
    } else if sample.contains(&0) {
        ("binary data, or UTF-16 without a byte order mark", "save the IR as UTF-8")
    } else if has_line(&["fn ", "pub ", "use ", "impl ", "impl<", "mod ", "#[", "#![", "let "]) {
        ("Rust source", "compile it with `rustc -g --emit=llvm-ir FILE.rs`")
    } else if has_line(C_OPENINGS)
        || lines().any(|line| line.ends_with(b";") && !line.starts_with(b";")) && has_line(&["}"])
    {
        ("C or C++ source", "compile it with `clang -g -S -emit-llvm FILE.c`")
    } else if has_line(&[".text", ".file", ".section", ".globl"]) {
        ("assembly for a processor", "add `-emit-llvm`: `clang -g -S -emit-llvm FILE.c`")
    } else {
        return None;
    };
    let message = format!("this is {what}, not textual LLVM IR");
    Some(Diagnostic::new(Severity::Error, Span::default(), message).with_help(cure.to_owned()))
}

/// LLVM reads an empty text as an empty module, and so do we, but nobody means to bring one.
pub(super) fn emptiness(text: &[u8]) -> Option<Diagnostic> {
    text.trim_ascii_start().is_empty().then(|| {
        Diagnostic::new(Severity::Warning, Span::default(), "the input is empty").with_help(
            "make some IR with `clang -g -S -emit-llvm FILE.c` or `rustc -g --emit=llvm-ir FILE.rs`"
                .to_owned(),
        )
    })
}

/// The advice for metadata that is used but not defined.
pub(super) const MISSING_METADATA: &str = "a function dumped alone lacks its metadata: add `-print-module-scope` \
    to the dump, and switch off any filter that hides metadata or debug info";

/// The advice for an undefined global or type in a text that has only one function.
pub(super) const MISSING_MODULE: &str =
    "if this function was dumped alone, add `-print-module-scope` to the dump";

/// Advice for text that was copied along with the IR, if `rest` starts with some.
pub(super) fn stray(rest: &[u8]) -> Option<&'static str> {
    const CURES: [(&str, &str); 6] = [
        ("*** IR Dump", "this is the heading of a dump: remove it, or put `;` before it"),
        ("```", "this is the fence of a Markdown block: remove it"),
        ("\x1b[", "this is a terminal's colour code: save the IR without colours"),
        ("//", "a comment starts with `;`"),
        ("\u{a0}", "this is a no-break space: replace it with a plain one"),
        ("\u{201c}", "replace curly quotes with straight ones"),
    ];
    CURES.into_iter().find(|(opening, _)| rest.starts_with(opening.as_bytes())).map(|(_, cure)| cure)
}
