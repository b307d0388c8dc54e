//! The graph that the page opens on, for Graphviz.

use std::io::{self, Write};

use super::DiffReport;
use crate::analysis::diff::Fate;
use crate::present::data::{EdgeKind, GraphQuery, Shape};
use crate::present::graph::Overlay;
use crate::present::names::shortened;
use crate::present::verdict::verdict;
use crate::strings::visible;

const RED: &str = "#c62a36";
const GREEN: &str = "#1a7f45";
const GREY: &str = "#8a93a3";

impl DiffReport<'_> {
    pub(crate) fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        let graph = Overlay::new(self.diff).graph(self.analysis, &GraphQuery::default());
        writeln!(out, "digraph metadata {{")?;
        let headline = escaped(&verdict(self.analysis, self.maker).headline);
        writeln!(out, "  graph [rankdir=LR, labelloc=t, fontname=Helvetica, label=\"{headline}\"];")?;
        writeln!(out, "  node [shape=box, fontname=Helvetica, fontsize=11];")?;
        writeln!(out, "  edge [fontname=Helvetica, fontsize=10];")?;
        for (index, node) in graph.boxes.iter().enumerate() {
            let detail = shortened(&node.detail);
            let notes = [&*detail, node.fate.map_or("", Fate::word)];
            let notes: Vec<&str> = notes.into_iter().filter(|note| !note.is_empty()).collect();
            let (border, fill) = match node.fate {
                None if node.shape == Shape::Root => ("#1d2330", "#dfe3ea"),
                None | Some(Fate::Shared) => (GREY, "#f5f6f8"),
                Some(Fate::Copied) => ("#2456d6", "#e9f0ff"),
                Some(Fate::Changed) => ("#a66a00", "#fff4dc"),
                Some(Fate::Added) => (GREEN, "#e6f6ec"),
                Some(Fate::Removed) => ("#7a4fb5", "#f2ecfb"),
                Some(Fate::Duplicated) => (RED, "#fdeeee"),
            };
            let outline = match node.shape {
                Shape::Root => "shape=component, style=filled",
                Shape::Distinct => "style=\"filled,bold\"",
                Shape::Uniqued => "style=\"filled,rounded\"",
                Shape::Group => "shape=box3d, style=filled",
            };
            let border = if node.culprit { RED } else { border };
            let label = format!("{}\\n{}", escaped(&shortened(&node.title)), escaped(&notes.join(" · ")));
            writeln!(
                out,
                "  n{index} [label=\"{label}\", {outline}, color=\"{border}\", fillcolor=\"{fill}\"];"
            )?;
        }
        for edge in &graph.edges {
            let (label, colour, style) = match edge.kind {
                EdgeKind::Plain => (edge.label.clone(), GREY, "style=solid"),
                EdgeKind::Cause => (edge.label.clone(), RED, "style=bold"),
                EdgeKind::Added => (format!("+ {}", edge.label), GREEN, "style=solid"),
                EdgeKind::Removed => (format!("− {}", edge.label), GREY, "style=dashed"),
                EdgeKind::Twin => ("same node twice".into(), RED, "style=dotted, dir=none, constraint=false"),
            };
            writeln!(
                out,
                "  n{} -> n{} [label=\"{}\", color=\"{colour}\", {style}];",
                edge.from,
                edge.to,
                escaped(&label)
            )?;
        }
        writeln!(out, "}}")
    }
}

/// For a quoted label, in which Graphviz reads both backslashes and HTML entities.
fn escaped(text: &str) -> String {
    visible(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
