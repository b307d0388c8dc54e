//! The report for people: the verdict, the damage, and then the rest by fate and kind. A few nodes
//! of a fate are listed, and many are counted.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::sarif::FilePlace;
use super::{DiffReport, field_change};
use crate::analysis::diff::{Entity, Fate, Item};
use crate::analysis::finding::{Finding, FindingKind};
use crate::hashing::{IndexSet, grouped};
use crate::ir::{Enclosing, Kind};
use crate::present::data::{counted, plain};
use crate::present::names::shortened;
use crate::present::wording::{kind_name, sentence, text};
use crate::present::{changes, fields, names, transformations, verdict};
use crate::strings::visible;
use std::mem::discriminant;

/// How many nodes of one fate, and how many findings or roots of one kind, are listed individually.
const LISTED: usize = 6;

const SECTIONS: [(Fate, &str); 4] = [
    (Fate::Changed, "Changed"),
    (Fate::Removed, "Removed"),
    (Fate::Added, "Added"),
    (Fate::Copied, "Copied"),
];

impl DiffReport<'_> {
    /// With `all`, nothing is left out.
    pub(crate) fn write_text(&self, out: &mut dyn Write, all: bool) -> io::Result<()> {
        let (diff, limit) = (self.diff, if all { usize::MAX } else { LISTED });
        let clauses: Vec<String> = verdict::clauses(self.analysis);
        let headline = clauses.is_empty().then(|| verdict::verdict(self.analysis, self.maker).headline);
        let opening = clauses.iter().map(|clause| plain(&sentence(text(clause)))).chain(headline);
        opening.chain(changes::odr_note(diff)).try_for_each(|sentence| line(out, &sentence))?;
        if clauses.is_empty() {
            return Ok(());
        }

        let sorts = self.analysis.own_findings().chunk_by(|one, next| match (one.kind, next.kind) {
            (FindingKind::LostLines(one, _), FindingKind::LostLines(next, _)) => one == next,
            (one, next) => discriminant(&one) == discriminant(&next),
        });
        section(
            out,
            "Damage",
            sorts.flat_map(|findings| {
                abridged(findings, limit, "like these", |finding| self.finding(finding))
            }),
        )?;
        let transformations = diff.transformations();
        let kinds = transformations.chunk_by(|one, next| one.1.kind() == next.1.kind());
        let told = |&(root, each): &(Item, _)| plain(&sentence(transformations::clause(diff, root, each)));
        if transformations.len() > transformations::summary(diff).len() {
            section(
                out,
                "Transformations",
                kinds.flat_map(|kind| abridged(kind, limit, "like these", told)),
            )?;
        }
        let total = |(name, [before, after]): (&str, [u32; 2])| format!("{name:31} {before:>6} → {after}");
        section(out, "Totals", diff.totals().into_iter().map(total))?;
        let mut enclosing = Default::default();
        for (fate, heading) in SECTIONS {
            let items: Vec<Item> =
                diff.node_fates().filter(|each| each.1 == fate).map(|each| each.0).collect();
            let lines = match items.len() <= limit {
                true => items.iter().flat_map(|&item| self.node(item, &mut enclosing)).collect(),
                false => self.by_kind(items, &mut enclosing),
            };
            section(out, heading, lines)?;
        }

        let mut roots = grouped(&diff.roots, |change| diff.fate(change.root));
        roots.sort_unstable_keys();
        let uses = roots.into_iter().flat_map(|(fate, mut changes)| {
            changes.sort_by_key(|change| Reverse(change.added + change.removed + change.changed));
            abridged(&changes, limit, fate.unwrap_or(Fate::Changed).word(), |change| {
                format!(
                    "{}: {}",
                    names::readable(diff, change.root),
                    changes::root_changes(diff, change).join(", ")
                )
            })
        });
        section(out, "Functions, globals and named metadata", uses)
    }

    /// `b.ll:12`
    fn place(&self, item: Item) -> String {
        let line = self.layout.line(self.diff, item).map(|line| format!(":{line}"));
        format!("{}{}", self.names[item.side as usize], line.unwrap_or_default())
    }

    fn finding(&self, finding: &Finding) -> String {
        let FilePlace { file, line, .. } = self.finding_place(finding);
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{file}{line}: {}", plain(&self.narrator.title(finding)))
    }

    /// Its line, and for a changed node one more for each field that differs.
    fn node(&self, item: Item, enclosing: &mut [Enclosing; 2]) -> Vec<String> {
        let (diff, version) = (self.diff, self.diff.version(item.side));
        let identity = match shortened(&names::detail(diff, item)) {
            detail if detail.is_empty() => detail,
            detail if version.name(item.entity).is_empty() => format!(" ({detail})"),
            name => format!(" “{name}”"),
        };
        let owner = item
            .entity
            .as_node()
            .and_then(|node| enclosing[item.side as usize].owner(&version.ctx.meta, node));
        let owner = owner
            .map(|owner| format!(" in {}", plain(&names::quoted(diff, Entity::Node(owner).on(item.side)))));
        let heading = format!(
            "{}: {}{identity}{}",
            self.place(item),
            names::title(diff, item),
            owner.unwrap_or_default()
        );
        let fields = if diff.fate(item) == Some(Fate::Changed) { fields::of(diff, item) } else { Vec::new() };
        let changes =
            fields.iter().filter(|field| field.changed).map(|field| format!("  {}", field_change(field)));
        std::iter::once(heading).chain(changes).collect()
    }

    /// A line for each kind, and among changed nodes for each set of fields that differ.
    fn by_kind(&self, items: Vec<Item>, enclosing: &mut [Enclosing; 2]) -> Vec<String> {
        const EXAMPLES: usize = 3;
        let diff = self.diff;
        let mut groups = grouped(items, |&item| (diff.kind(item), diff.changed_fields(item)));
        groups.sort_by(|_, one, _, other| other.len().cmp(&one.len()));
        let describe = |((kind, fields), items): ((Option<Kind>, Vec<&str>), Vec<Item>)| {
            if let [only] = items[..] {
                return self.node(only, enclosing);
            }
            let mut line = counted(items.len(), kind.map_or("node", kind_name));
            if !fields.is_empty() {
                line += &format!(", in {}", fields.join(", "));
            }
            let names = items.iter().map(|item| diff.version(item.side).name(item.entity));
            let names: IndexSet<_> = names.filter(|name| !name.is_empty()).collect();
            let quoted = |name: &&[u8]| format!("“{}”", names::brief(&String::from_utf8_lossy(name)));
            let examples =
                names.iter().take(EXAMPLES).map(quoted).chain((names.len() > EXAMPLES).then(|| "…".into()));
            if !names.is_empty() {
                line += &format!(": {}", examples.collect::<Vec<_>>().join(", "));
            }
            vec![line]
        };
        groups.into_iter().flat_map(describe).collect()
    }
}

/// The first `limit` things, and a count of the `others`.
fn abridged<T>(things: &[T], limit: usize, others: &str, describe: impl Fn(&T) -> String) -> Vec<String> {
    let rest = (things.len() > limit).then(|| format!("… and {} more {others}", things.len() - limit));
    things.iter().take(limit).map(describe).chain(rest).collect()
}

fn section(out: &mut dyn Write, heading: &str, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    for (index, text) in lines.into_iter().enumerate() {
        if index == 0 {
            writeln!(out, "\n{heading}")?;
        }
        line(out, &format!("  {text}"))?;
    }
    Ok(())
}

/// Writes a line, escaping any control characters in names from the IR.
fn line(out: &mut dyn Write, text: &str) -> io::Result<()> {
    writeln!(out, "{}", visible(text))
}
