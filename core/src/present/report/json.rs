//! The report for programs, as `docs/diff.md` describes it.

use std::io::{self, Write};

use serde::Serialize;

use super::{DiffReport, value, write_json};
use crate::analysis::diff::{Entity, Fate, Item, LostLine, Move, NoSubprogram, RootChange, SIDES, Side};
use crate::analysis::transformations::{Transformation, TransformationKind};
use crate::ir::{InstId, Key, Kind, MdId};
use crate::present::data::plain;
use crate::present::gate::GateReport;
use crate::present::wording::sentence;
use crate::present::{fields, names, transformations, verdict};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Report"))]
pub(crate) struct DiffDocument {
    differs: bool,
    summary: Summary,
    transformations: Vec<NamedTransformation>,
    findings: Vec<String>,
    nodes: Vec<Node>,
    roots: Vec<Root>,
    /// With `--fail-on`.
    gate: Option<GateReport>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Summary {
    changed: u32,
    added: u32,
    removed: u32,
    duplicated: u32,
    copied: u32,
    shared: u32,
    lost_locations: usize,
    line_zero: usize,
    new_without_location: usize,
    without_subprogram: usize,
    lost_variables: usize,
    second_declares: usize,
    verifier_errors: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NamedTransformation {
    kind: TransformationKind,
    /// A sentence.
    text: String,
    /// What was inlined, extracted from, cloned, merged or linked in, or the function with the loop.
    subject: String,
    /// The function that has the code now.
    into: Option<String>,
    /// Inlined calls, copies of a loop's body, or linked functions.
    count: Option<u32>,
}

/// A place in the program's source.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SourceLine {
    file: String,
    line: u64,
}

/// A thing in one of the two texts.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Place {
    name: String,
    line: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Node {
    fate: &'static str,
    kind: &'static str,
    detail: String,
    before: Option<Place>,
    after: Option<Place>,
    twin: Option<Place>,
    fields: Vec<Field>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Field {
    name: String,
    before: String,
    after: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Root {
    fate: &'static str,
    before: Option<Place>,
    after: Option<Place>,
    fields: Vec<Field>,
    instructions: Instructions,
    lost_locations: Vec<LostLocation>,
    line_zero: Vec<LostLocation>,
    /// The lines in `B` of new instructions without a location.
    new_without_location: Vec<Option<u32>>,
    no_subprogram: Option<NoSubprogram>,
    lost_variables: Vec<Variable>,
    second_declares: Vec<Variable>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Instructions {
    added: u32,
    removed: u32,
    changed: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LostLocation {
    line: Option<u32>,
    location: Option<Place>,
    source: Option<SourceLine>,
    /// The move for which LLVM's rules allow the loss.
    allowed_by: Option<Move>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Variable {
    name: String,
    variable: Place,
    /// Where it is declared.
    source: Option<SourceLine>,
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    now: Option<&'static str>,
}

impl DiffReport<'_> {
    pub(crate) fn write_json(&self, out: &mut dyn Write, gate: Option<GateReport>) -> io::Result<()> {
        let (diff, counts) = (self.diff, self.diff.counts());
        let total = |size: fn(&RootChange) -> usize| diff.roots.iter().map(size).sum();
        let summary = Summary {
            changed: counts.of(Fate::Changed),
            added: counts.of(Fate::Added),
            removed: counts.of(Fate::Removed),
            duplicated: counts.of(Fate::Duplicated),
            copied: counts.of(Fate::Copied),
            shared: counts.of(Fate::Shared),
            lost_locations: total(|change| change.lost_locations.len()),
            line_zero: total(|change| change.zeroed_lines.len()),
            new_without_location: total(|change| change.unlocated.len()),
            without_subprogram: total(|change| change.no_subprogram.iter().len()),
            lost_variables: total(|change| change.lost_variables.len()),
            second_declares: total(|change| change.second_declares.len()),
            verifier_errors: verdict::new_problems(self.analysis)
                .filter(|problem| problem.is_error())
                .count(),
        };
        let nodes = diff.node_fates().filter(|&(_, fate)| fate != Fate::Shared);
        let document = DiffDocument {
            differs: self.analysis.differs(),
            summary,
            transformations: diff
                .transformations()
                .into_iter()
                .map(|(root, each)| self.json_transformation(root, each))
                .collect(),
            findings: self
                .analysis
                .own_findings()
                .iter()
                .map(|finding| plain(&self.narrator.title(finding)))
                .collect(),
            nodes: nodes.map(|(item, fate)| self.json_node(item, fate)).collect(),
            roots: diff.roots.iter().map(|change| self.json_root(change)).collect(),
            gate,
        };
        write_json(out, &document)
    }

    fn json_transformation(&self, root: Item, transformation: &Transformation) -> NamedTransformation {
        let (diff, subject) = (self.diff, transformations::subject(root, transformation));
        let (into, count) = match *transformation {
            Transformation::Inlined { ref sites, .. } => (Some(root), Some(sites.len() as u32)),
            Transformation::Extracted { .. } | Transformation::Cloned { .. } => (Some(root), None),
            Transformation::Unrolled { copies, .. } => (None, copies),
            Transformation::Merged { into } => (Some(Entity::Global(into).on(Side::Result)), None),
            Transformation::Linked { functions, .. } => (None, Some(functions)),
        };
        let name = |item: Item| match item.entity {
            Entity::Node(node) if diff.kind(item) == Some(Kind::Subprogram) => {
                let ctx = &diff.after.ctx;
                let names = [Key::LinkageName, Key::Name].map(|key| ctx.meta.string(node, key));
                format!("@{}", ctx.syms.text(names[usize::from(names[0].is_empty())]))
            }
            Entity::Node(_) => names::detail(diff, item),
            _ => names::label(diff, item),
        };
        let text = plain(&sentence(transformations::clause(diff, root, transformation)));
        NamedTransformation {
            kind: transformation.kind(),
            text,
            subject: name(subject),
            into: into.map(name),
            count,
        }
    }

    fn json_place(&self, item: Item) -> Place {
        Place { name: names::label(self.diff, item), line: self.layout.line(self.diff, item) }
    }

    fn json_places(&self, item: Item) -> [Option<Place>; 2] {
        SIDES.map(|side| Some(self.json_place(self.diff.both(item)[side as usize]?.on(side))))
    }

    fn json_fields(&self, item: Item, is_changed: bool) -> Vec<Field> {
        let fields = if is_changed { fields::of(self.diff, item) } else { Vec::new() };
        let changed = fields.into_iter().filter(|field| field.changed);
        changed
            .map(|field| Field { before: value(&field.before), after: value(&field.after), name: field.name })
            .collect()
    }

    fn json_node(&self, item: Item, fate: Fate) -> Node {
        let [before, after] = self.json_places(item);
        Node {
            fate: fate.word(),
            kind: self.diff.kind(item).map_or("", |kind| kind.word()),
            detail: names::detail(self.diff, item),
            before,
            after,
            twin: self.diff.twin(item).map(|twin| self.json_place(twin)),
            fields: self.json_fields(item, fate == Fate::Changed),
        }
    }

    fn json_root(&self, change: &RootChange) -> Root {
        let diff = self.diff;
        let line = |inst: InstId| self.layout.site_lines(diff, diff.site(change, (Side::Result, inst))?)[1];
        let variable = |node: MdId, side: Side, inst: Option<InstId>, now| {
            let item = Entity::Node(node).on(side);
            let name = String::from_utf8_lossy(diff.version(side).name(item.entity)).into_owned();
            let source = names::file_and_line(diff, item).map(|(file, line)| SourceLine { file, line });
            Variable { name, variable: self.json_place(item), source, line: inst.and_then(line), now }
        };
        let lost_location = |lost: &LostLine| {
            let location = diff.lost_location(change, lost);
            let source = location.and_then(|location| names::file_and_line(diff, location));
            LostLocation {
                line: line(lost.inst),
                location: location.map(|location| self.json_place(location)),
                source: source.map(|(file, line)| SourceLine { file, line }),
                allowed_by: lost.excuse,
            }
        };
        let [before, after] = self.json_places(change.root);
        let (lost, declares) = (change.lost_variables.iter(), change.second_declares.iter());
        Root {
            fate: diff.fate(change.root).unwrap_or(Fate::Changed).word(),
            before,
            after,
            fields: self.json_fields(change.root, change.holds_others),
            instructions: Instructions {
                added: change.added,
                removed: change.removed,
                changed: change.changed,
            },
            lost_locations: change.lost_locations.iter().map(lost_location).collect(),
            line_zero: change.zeroed_lines.iter().map(lost_location).collect(),
            new_without_location: change.unlocated.iter().map(|&inst| line(inst)).collect(),
            no_subprogram: change.no_subprogram,
            lost_variables: lost
                .map(|lost| {
                    let record = lost.record.filter(|record| record.0 == Side::Result).map(|record| record.1);
                    variable(lost.variable, Side::Input, record, Some(lost.loss.word()))
                })
                .collect(),
            second_declares: declares
                .map(|&(node, inst)| variable(node, Side::Result, Some(inst), None))
                .collect(),
        }
    }
}
