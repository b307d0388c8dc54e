//! How a diagnosis refers to things: first by their source names, and then by their numbers in the user's
//! text.

use super::Examiner;
use crate::analysis::verify::{Culprit, Mention, Problem};
use crate::ir::{GlobalId, Key, Kind, MdId};
use crate::present::check::SourcePlace;
use crate::present::data::{Prose, Span, prose};
use crate::present::names::shortened;
use crate::present::source_names;
use crate::present::wording::{code, text, worded};
use crate::strings::base_name;

impl Examiner<'_> {
    /// `!4`
    pub(super) fn number(&self, node: MdId) -> Prose {
        let node = self.examination.origin(node);
        match self.input.map.number(node) {
            Some(number) => Span::Node { text: format!("!{number}"), key: format!("in:{number}") }.into(),
            None => code(format!("!{}(…)", self.ctx.meta.kind(node))),
        }
    }

    /// `@_Z3mixii`
    pub(super) fn symbol(&self, function: GlobalId) -> Prose {
        let key = self.input.name(&Mention::Global(function));
        Span::Node { text: shortened(&key), key }.into()
    }

    /// “mix”, or for a node without a name its number. A unit is named after its file.
    pub(super) fn name(&self, node: MdId) -> Prose {
        let meta = &self.ctx.meta;
        let name = match meta.child(node, Key::File).filter(|_| meta.kind(node) == Kind::CompileUnit) {
            Some(file) => base_name(&self.ctx.syms.text(meta.string(file, Key::Filename))).into(),
            None => source_names::short(self.ctx, node),
        };
        if name.is_empty() { self.number(node) } else { text(format!("“{}”", shortened(&name))) }
    }

    /// “mix” (mix.cpp:3, `!16`)
    pub(super) fn described(&self, node: MdId) -> Prose {
        let (name, number) = (self.name(node), self.number(node));
        match self.place(node).map(|place| format!("{}:{}", shortened(base_name(&place.file)), place.line)) {
            Some(place) if name == number => prose("{} ({})", [name, text(place)]),
            Some(place) => prose("{} ({}, {})", [name, text(place), number]),
            None if name == number => name,
            None => prose("{} ({})", [name, number]),
        }
    }

    /// A function's source name. A clone has the same as its original, so it is shown by its symbol.
    pub(super) fn function(&self, function: GlobalId) -> Prose {
        let ctx = self.input.ctx;
        let own = ctx.subprogram(function).filter(|&own| {
            ctx.symbol(own) == ctx.globals[function].name && !ctx.meta.string(own, Key::Name).is_empty()
        });
        own.map_or_else(|| self.symbol(function), |own| self.name(own))
    }

    /// A function and another's subprogram, which may have one name in the source.
    pub(super) fn apart(&self, function: GlobalId, subprogram: MdId) -> [Prose; 2] {
        match [self.function(function), self.name(subprogram)] {
            [one, other] if one == other => [self.symbol(function), self.described(subprogram)],
            names => names,
        }
    }

    /// The file and line of a node. A location has the file of its scope.
    pub(super) fn place(&self, node: MdId) -> Option<SourcePlace> {
        let (file, line) = source_names::file_and_line(self.ctx, node)?;
        (line != 0).then_some(SourcePlace { file, line: line as u32 })
    }

    /// Where a culprit stands in the program's source.
    pub fn source(&self, culprit: Culprit) -> Option<SourcePlace> {
        let ctx = self.input.ctx;
        let of_function = || self.place(ctx.subprogram(culprit.global()?)?);
        match culprit {
            Culprit::Node(node) => self.place(node),
            Culprit::Inst(function, inst) => {
                let location = ctx.globals[function].body()?.insts[inst].location.as_node();
                location.and_then(|location| self.place(location)).or_else(of_function)
            }
            _ => of_function(),
        }
    }

    /// A clause.
    pub(super) fn problem(&self, problem: &Problem) -> Prose {
        worded(problem, |node| self.number(node), |global| self.symbol(global))
    }
}
