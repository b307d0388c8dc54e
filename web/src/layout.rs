//! Places boxes and routes edges, left to right, with ELK's layered algorithm.

use ferrigura_elk::json::{JsonEdge, JsonLabel, JsonNode, LayoutOptions};
use serde::{Deserialize, Serialize};

pub const BOX_HEIGHT: f64 = 44.0;

/// A graph reduced to what decides its layout, so that equal outlines need not be laid out again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub boxes: Vec<OutlineBox>,
    pub edges: Vec<OutlineEdge>,
    /// The least distance between two boxes of a column.
    pub gap: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutlineBox {
    pub width: f64,
    /// It belongs in the first column.
    pub root: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutlineEdge {
    pub from: u32,
    pub to: u32,
    /// The size of its label.
    pub label: Point,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub size: Point,
    /// The top left corner of each box.
    pub boxes: Vec<Point>,
    pub routes: Vec<Route>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The ends, and the right-angled corners between them.
    pub points: Vec<Point>,
    /// The middle of the label.
    pub label: Point,
}

pub fn lay_out(outline: &Outline) -> Result<Layout, String> {
    let graph = JsonNode {
        id: "graph".into(),
        layout_options: options(&[
            ("elk.algorithm", "elk.layered"),
            ("elk.direction", "RIGHT"),
            ("elk.padding", "[top=0,left=0,bottom=0,right=0]"),
            ("elk.separateConnectedComponents", "false"),
            ("elk.spacing.nodeNode", &outline.gap.to_string()),
            ("elk.spacing.edgeNode", "10"),
            ("elk.spacing.edgeEdge", "8"),
            ("elk.layered.spacing.nodeNodeBetweenLayers", "14"),
            ("elk.layered.spacing.edgeNodeBetweenLayers", "12"),
            ("elk.layered.spacing.edgeEdgeBetweenLayers", "7"),
            // Following the engine's order keeps the picture steady from one edit to the next.
            ("elk.layered.considerModelOrder.strategy", "NODES_AND_EDGES"),
        ]),
        children: outline.boxes.iter().enumerate().map(elk_node).collect(),
        edges: outline.edges.iter().enumerate().map(elk_edge).collect(),
        ..JsonNode::default()
    };
    let placed = ferrigura_elk::layout(&graph, false).map_err(|error| error.to_string())?.graph;
    Ok(Layout {
        size: point(placed.width, placed.height),
        boxes: placed.children.iter().map(|node| point(node.x, node.y)).collect(),
        routes: placed.edges.iter().map(route).collect(),
    })
}

fn elk_node((index, &OutlineBox { width, root }): (usize, &OutlineBox)) -> JsonNode {
    let column = if root { "FIRST" } else { "NONE" };
    JsonNode {
        id: index.to_string(),
        width: Some(width),

        height: Some(BOX_HEIGHT),
        layout_options: options(&[("elk.layered.layering.layerConstraint", column)]),
        ..JsonNode::default()
    }
}

fn elk_edge((index, outline): (usize, &OutlineEdge)) -> JsonEdge {
    JsonEdge {
        id: format!("edge{index}"),
        sources: vec![outline.from.to_string()],
        targets: vec![outline.to.to_string()],
        labels: vec![JsonLabel {
            // ELK skips a label without text.
            text: Some("label".into()),
            width: Some(outline.label.x),
            height: Some(outline.label.y),
            layout_options: options(&[("elk.edgeLabels.inline", "true")]),
            ..JsonLabel::default()
        }],
        ..JsonEdge::default()
    }
}

fn route(edge: &JsonEdge) -> Route {
    let corners = edge
        .sections
        .iter()
        .flat_map(|section| section.start_point.iter().chain(&section.bend_points).chain(&section.end_point));
    let label = &edge.labels[0];
    let (corner, size) = (point(label.x, label.y), point(label.width, label.height));
    Route {
        points: corners.map(|corner| Point { x: corner.x, y: corner.y }).collect(),
        label: Point { x: corner.x + size.x / 2.0, y: corner.y + size.y / 2.0 },
    }
}

fn options(pairs: &[(&str, &str)]) -> Option<LayoutOptions> {
    Some(pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect())
}

fn point(x: Option<f64>, y: Option<f64>) -> Point {
    Point { x: x.unwrap_or_default(), y: y.unwrap_or_default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_graph_is_routed_between_separate_boxes() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..60 {
            // So few boxes make cycles, loops and parallel edges common.
            let count = random.u32(2..16);
            let boxes = (0..count).map(|index| OutlineBox { width: 100.0, root: index == 0 });
            let edges = (0..random.u32(0..2 * count)).map(|_| OutlineEdge {
                from: random.u32(0..count),
                to: random.u32(1..count),

                label: Point { x: f64::from(random.u32(0..3) * 20), y: 13.0 },
            });
            check(&Outline { boxes: boxes.collect(), edges: edges.collect(), gap: 16.0 });
        }
    }

    fn check(outline: &Outline) {
        let layout = lay_out(outline).unwrap();
        for (index, a) in layout.boxes.iter().enumerate() {
            for b in &layout.boxes[..index] {
                assert!((a.x - b.x).abs() >= 100.0 || (a.y - b.y).abs() >= BOX_HEIGHT);
            }
        }
        let touches = |point: &Point, index: u32| {
            let corner = layout.boxes[index as usize];
            (-0.01..100.01).contains(&(point.x - corner.x))
                && (-0.01..BOX_HEIGHT + 0.01).contains(&(point.y - corner.y))
        };
        for (edge, route) in outline.edges.iter().zip(&layout.routes) {
            assert!(touches(&route.points[0], edge.from));
            assert!(touches(route.points.last().unwrap(), edge.to));
        }
    }
}
