//! Turns the verifier's problems into diagnostics with the positions and node numbers of one text.

use crate::analysis::verify::{Culprit, Mention, Problem};
use crate::format::text::{Diagnostic, SourceMap, Span};
use crate::hashing::grouped;
use crate::ir::{Context, Module};
use crate::limits;

/// A module with a text of it: the user's, or what the printer wrote.
#[derive(Clone, Copy)]
pub(crate) struct ModuleText<'a> {
    pub(crate) ctx: &'a Context,
    pub(crate) module: &'a Module,
    pub(crate) map: &'a SourceMap,
    pub(crate) text: &'a [u8],
}

impl ModuleText<'_> {
    /// Errors come first, and warnings that differ only in what they mention are combined. Beyond the limit,
    /// a last diagnostic says what is left out.
    pub(crate) fn diagnostics(&self, problems: &[Problem]) -> Vec<Diagnostic> {
        self.told(problems).into_iter().map(|(_, diagnostic)| diagnostic).collect()
    }

    /// Like [`Self::diagnostics`], with a problem that each diagnostic reports.
    pub(crate) fn told<'p>(&self, problems: &'p [Problem]) -> Vec<(&'p Problem, Diagnostic)> {
        let (errors, warnings): (Vec<_>, Vec<_>) = problems.iter().partition(|problem| problem.is_error());
        let warnings = grouped(warnings, |problem| problem.message_id()).into_values();
        let groups: Vec<Vec<&Problem>> =
            errors.into_iter().map(|error| vec![error]).chain(warnings).collect();
        let (told, untold) = groups.split_at(groups.len().min(limits::PROBLEMS));
        let mut diagnostics: Vec<_> =
            told.iter().filter_map(|group| Some((group[0], self.folded(group)?))).collect();
        diagnostics.sort_by_key(|(_, diagnostic)| (diagnostic.severity, diagnostic.span));
        if let Some(first) = untold.first() {
            let (count, limit) = (untold.len(), limits::PROBLEMS);
            let message = format!("{count} more problems, one of them here, are past the limit of {limit}");
            diagnostics.push((first[0], Diagnostic { message, ..self.diagnostic(first[0]) }));
        }
        diagnostics
    }

    /// One diagnostic for a group: the first in the text, with a count of the others.
    fn folded(&self, group: &[&Problem]) -> Option<Diagnostic> {
        let mut first = self.diagnostic(group.iter().min_by_key(|problem| self.span(problem.culprit))?);
        if group.len() > 1 {
            first.message += &format!(", and {} more like it", group.len() - 1);
        }
        Some(first)
    }

    pub(crate) fn diagnostic(&self, problem: &Problem) -> Diagnostic {
        Diagnostic::new(problem.severity(), self.span(problem.culprit), self.message(problem))
    }

    pub(crate) fn message(&self, problem: &Problem) -> String {
        let mut message = String::new();
        for (text, mention) in problem.pieces() {
            message += text;
            match mention {
                Some(Mention::Text(text)) => message += text,
                Some(code) => message += &format!("`{}`", self.name(code)),
                None => {}
            }
        }
        message
    }

    /// What the text calls a thing.
    pub(crate) fn name(&self, mention: &Mention) -> String {
        match *mention {
            Mention::Node(node) => match self.map.number(node) {
                Some(number) => format!("!{number}"),
                None => format!("!{}(…)", self.ctx.meta.kind(node)),
            },
            Mention::Global(global) => match self.ctx.syms.text(self.ctx.globals[global].name) {
                name if name.is_empty() => "@<unnamed>".into(),
                name => format!("@{name}"),
            },
            Mention::Code(ref text) | Mention::Text(ref text) => text.clone(),
        }
    }

    /// The first line of the culprit.
    pub(crate) fn span(&self, culprit: Culprit) -> Span {
        let map = self.map;
        let whole = match culprit {
            Culprit::Node(node) => map.node(node).map(|source| source.span),
            Culprit::Inst(function, inst) => Some(Span { start: map.insts[function][inst], end: u32::MAX }),
            Culprit::Global(global) => Some(map.globals[global]),
            Culprit::Named(name) => {
                let index = self.module.named_metadata.iter().position(|named| named.name == name);
                index.and_then(|index| map.named_metadata.get(index).copied())
            }
        };
        let Span { start, end } = whole.unwrap_or_default();
        let reach = self.text.len().min(end as usize);
        Span::rest_of_line(&self.text[..reach], start)
    }
}
