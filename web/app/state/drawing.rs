//! A graph with its layout, and the sizes and paths that drawing it takes.

use clonescope::protocol::{EdgeKind, Fate, Graph, GraphBox, GraphEdge, Shape};
use clonescope_web::layout::{BOX_HEIGHT, Layout, Outline, OutlineBox, OutlineEdge, Point, Route};
use std::fmt::Write;
use std::rc::Rc;

/// The sizes of the fonts in graph.css. A title's is raised to allow for its bold weight.
const TITLE_FONT: f64 = 13.2;
const DETAIL_FONT: f64 = 11.5;
const LABEL_FONT: f64 = 11.0;
pub const LABEL_HEIGHT: f64 = 13.0;
pub const BOX_PADDING: f64 = 10.0;
/// Widths grow in steps, so that a number gaining a digit seldom moves anything.
const WIDTH_STEP: f64 = 12.0;
const CORNER_RADIUS: f64 = 9.0;

pub struct Drawing {
    pub graph: Rc<Graph>,
    pub outline: Outline,
    pub layout: Layout,
}

impl PartialEq for Drawing {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.graph, &other.graph)
    }
}

impl Drawing {
    pub fn position(&self, key: &str) -> Option<usize> {
        self.graph.boxes.iter().position(|shown| shown.key == key)
    }

    pub fn centre(&self, index: usize) -> Point {
        let corner = self.layout.boxes[index];
        Point { x: corner.x + self.outline.boxes[index].width / 2.0, y: corner.y + BOX_HEIGHT / 2.0 }
    }

    /// The corners of the smallest rectangle around a box and its duplicates or its original.
    pub fn with_twins(&self, index: usize) -> [Point; 2] {
        let pairs = twins(&self.graph).map(|edge| [edge.from as usize, edge.to as usize]);
        let corners = |index: usize| self.outline.rectangle(index, self.layout.boxes[index]);
        pairs.filter(|ends| ends.contains(&index)).flatten().map(corners).fold(
            corners(index),
            |[a, b], [c, d]| {
                [Point { x: a.x.min(c.x), y: a.y.min(c.y) }, Point { x: b.x.max(d.x), y: b.y.max(d.y) }]
            },
        )
    }

    pub fn routed_references(&self) -> impl Iterator<Item = (Reference<'_>, &Route)> {
        let twins = twins(&self.graph).map(|edge| Reference { edge, back: None });
        references(&self.graph).into_iter().chain(twins).zip(&self.layout.routes)
    }
}

/// An edge, and the edge in the other direction if one line can stand for both.
pub struct Reference<'a> {
    pub edge: &'a GraphEdge,
    pub back: Option<&'a GraphEdge>,
}

fn references(graph: &Graph) -> Vec<Reference<'_>> {
    let mut references: Vec<Reference> = Vec::new();
    for edge in graph.edges.iter().filter(|edge| edge.kind != EdgeKind::Twin) {
        let is_opposite = |other: &&mut Reference| {
            let kinds = [edge.kind, other.edge.kind];
            let alike = kinds[0] == kinds[1]
                || kinds.iter().all(|kind| matches!(kind, EdgeKind::Plain | EdgeKind::Cause));
            alike
                && other.back.is_none()
                && edge.from != edge.to
                && (other.edge.from, other.edge.to) == (edge.to, edge.from)
        };
        match references.iter_mut().find(is_opposite) {
            Some(other) if edge.kind == EdgeKind::Cause => {
                *other = Reference { edge, back: Some(other.edge) }
            }
            Some(other) => other.back = Some(edge),
            None => references.push(Reference { edge, back: None }),
        }
    }
    references
}

fn twins(graph: &Graph) -> impl Iterator<Item = &GraphEdge> {
    graph.edges.iter().filter(|edge| edge.kind == EdgeKind::Twin)
}

pub fn outline(graph: &Graph) -> Outline {
    let references = references(graph);
    let width = |shown: &GraphBox| {
        let text = (ems(&title(shown)) * TITLE_FONT).max(ems(&detail(shown)) * DETAIL_FONT);
        ((text + 2.0 * BOX_PADDING) / WIDTH_STEP).ceil() * WIDTH_STEP
    };
    let roots = graph.boxes.iter().filter(|shown| shown.shape == Shape::Root);
    let root_width = roots.map(width).fold(0.0, f64::max);
    let boxes = graph.boxes.iter().zip(0..).map(|(shown, index)| {
        // ELK refuses an edge into the first column.
        let root = matches!(shown.shape, Shape::Root | Shape::Group)
            && references.iter().all(|reference| reference.edge.to != index);
        OutlineBox { width: if root { root_width.max(width(shown)) } else { width(shown) }, root }
    });
    let edges = references.iter().map(|&Reference { edge, back }| {
        let width = |edge| ems(&label(edge)) * LABEL_FONT;
        let (x, lines) = match back {
            Some(back) => (width(edge).max(width(back)) + LABEL_FONT, 2.0),
            None => (width(edge), 1.0),
        };

        OutlineEdge { from: edge.from, to: edge.to, label: Point { x: x.ceil(), y: lines * LABEL_HEIGHT } }
    });
    let links = twins(graph).map(|edge| [edge.from, edge.to]);
    Outline { boxes: boxes.collect(), edges: edges.collect(), links: links.collect() }
}

/// About how wide a text is in Inter. Measuring would make the layout wait for the font.
fn ems(text: &str) -> f64 {
    let advance = |letter: char| match letter {
        ' ' | '!' | '.' | ',' | ':' | '·' | 'i' | 'j' | 'l' | 'I' => 0.28,
        'f' | 'r' | 't' => 0.38,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.93,
        'A'..='Z' => 0.69,
        _ if letter.is_ascii() => 0.6,
        _ => 1.0,
    };
    text.chars().map(advance).sum()
}

pub fn title(shown: &GraphBox) -> String {
    shorten(&shown.title, if shown.shape == Shape::Root { 30 } else { 38 })
}

pub fn detail(shown: &GraphBox) -> String {
    let name = shorten(&shown.detail, 24);
    match shown.fate.map(Fate::word) {
        Some(fate) if name.is_empty() => fate.into(),
        Some(fate) => format!("{name} · {fate}"),
        None => name,
    }
}

pub fn label(edge: &GraphEdge) -> String {
    if edge.kind == EdgeKind::Twin { "same node twice".into() } else { shorten(&edge.label, 18) }
}

/// Cuts out the middle, since mangled names and their clones differ at the end.
pub fn shorten(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.into();
    }
    let tail = most / 3;
    text.chars().take(most - tail - 1).chain(['…']).chain(text.chars().skip(length - tail)).collect()
}

/// An SVG path through the points, with rounded corners.
pub fn path(points: &[Point]) -> String {
    let (Some(start), Some(end)) = (points.first(), points.last()) else { return String::new() };
    let mut path = format!("M{:.1} {:.1}", start.x, start.y);
    for &[before, corner, after] in points.array_windows() {
        let radius = CORNER_RADIUS.min(distance(before, corner) / 2.0).min(distance(corner, after) / 2.0);
        let (a, b) = (towards(corner, before, radius), towards(corner, after, radius));
        let _ = write!(path, "L{:.1} {:.1}Q{:.1} {:.1} {:.1} {:.1}", a.x, a.y, corner.x, corner.y, b.x, b.y);
    }
    path + &format!("L{:.1} {:.1}", end.x, end.y)
}

/// An SVG path for the arrowhead on a line from `before` to `tip`.
pub fn arrowhead(before: Point, tip: Point) -> String {
    let base = towards(tip, before, 7.0);
    let (dx, dy) = ((tip.y - base.y) / 2.0, (base.x - tip.x) / 2.0);
    let [left, right] =
        [1.0, -1.0].map(|side| format!("L{:.1} {:.1}", base.x + side * dx, base.y + side * dy));
    format!("M{:.1} {:.1}{left}{right}Z", tip.x, tip.y)
}

fn distance(a: Point, b: Point) -> f64 {
    (a.x - b.x).hypot(a.y - b.y)
}

fn towards(from: Point, to: Point, length: f64) -> Point {
    let share = length / distance(from, to).max(f64::EPSILON);
    Point { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
}
