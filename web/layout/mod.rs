//! Places boxes and routes edges, left to right, with ELK's layered algorithm.

mod links;

use merman_elk_layered::{
    self as elk, ElkInputEdge, ElkInputGraph, ElkInputNode, LGraph, LPoint, LayeredEdge,
};
use serde::{Deserialize, Serialize};

pub const BOX_HEIGHT: f64 = 44.0;

/// A graph reduced to what decides its layout, so that equal outlines need not be laid out again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub boxes: Vec<OutlineBox>,
    pub edges: Vec<OutlineEdge>,
    /// Pairs of boxes to join without moving them.
    pub links: Vec<[u32; 2]>,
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
    /// Those of the edges, and then those of the links.
    pub routes: Vec<Route>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The ends, and the right-angled corners between them.
    pub points: Vec<Point>,
    /// The middle of the label.
    pub label: Point,
}

impl Outline {
    /// Both corners of a box, given the top left one.
    pub fn rectangle(&self, index: usize, corner: Point) -> [Point; 2] {
        [corner, Point { x: corner.x + self.boxes[index].width, y: corner.y + BOX_HEIGHT }]
    }
}

pub fn lay_out(outline: &Outline) -> Result<Layout, String> {
    let input = ElkInputGraph {
        id: "graph".into(),
        // A link between neighbours needs room to be seen.
        options: options(if outline.links.is_empty() { 16.0 } else { 36.0 }),
        nodes: outline.boxes.iter().enumerate().map(elk_node).collect(),
        edges: outline.edges.iter().enumerate().map(elk_edge).collect(),
    };
    let mut graph = elk::import_graph(&input).map_err(|error| error.to_string())?;
    elk::execute_ported_processors(&mut graph).map_err(|error| error.to_string())?;
    // The graph lists what it was given first, and then its own helpers.
    let size = graph.exported_root_size();
    let nodes = graph.layerless_nodes.iter().take(outline.boxes.len());
    let boxes: Vec<_> = nodes.map(|node| place(&graph, &[node.position])).collect();
    let rectangles: Vec<_> = (0..boxes.len()).map(|index| outline.rectangle(index, boxes[index])).collect();
    let edges = graph.edges.iter().take(outline.edges.len()).map(|edge| route(&graph, edge));
    let links = outline.links.iter().map(|ends| links::route(&rectangles, ends.map(|end| end as usize)));
    Ok(Layout { size: Point { x: size.width, y: size.height }, boxes, routes: edges.chain(links).collect() })
}

/// `gap` is the least distance between two boxes of a column.
fn options(gap: f64) -> elk::LayeredOptions {
    elk::LayeredOptions {
        direction: elk::ElkDirection::Right,
        padding: elk::ElkPadding::uniform(0.0),
        separate_connected_components: false,
        spacing: elk::SpacingOptions {
            node_node: gap,
            edge_node: 10.0,
            edge_edge: 8.0,
            node_node_between_layers: 14.0,
            edge_node_between_layers: 12.0,
            edge_edge_between_layers: 7.0,
            ..Default::default()
        },
        // Following the engine's order keeps the picture steady from one edit to the next.
        consider_model_order_strategy: elk::OrderingStrategy::NodesAndEdges,
        ..Default::default()
    }
}

fn elk_node((index, &OutlineBox { width, root }): (usize, &OutlineBox)) -> ElkInputNode {
    ElkInputNode {
        id: index.to_string(),
        width,
        height: BOX_HEIGHT,
        layer_constraint: root.then_some(elk::LayerConstraint::First),
        parent: None,
        direction: None,
        hierarchy_handling: None,
        port_constraints: None,
        port_alignment: None,
        node_label_placement: Default::default(),
        node_flexibility: Default::default(),
        ports_surrounding: None,
        nested_options: None,
        label: None,
    }
}

fn elk_edge((index, outline): (usize, &OutlineEdge)) -> ElkInputEdge {
    ElkInputEdge {
        id: format!("edge{index}"),
        source: outline.from.to_string(),
        target: outline.to.to_string(),
        // ELK skips a label without text.
        labels: vec![elk::ElkInputLabel::center("label", outline.label.x, outline.label.y)],
        minlen: 1,
        inside_self_loops_yo: false,
        model_order: Some(index),
        priority_direction: 0,
        priority_shortness: 0,
        priority_straightness: 0,
    }
}

fn route(graph: &LGraph, edge: &LayeredEdge) -> Route {
    let end = |end: elk::PortRef| {
        let node = &graph.layerless_nodes[end.node];
        place(graph, &[node.position, node.ports[end.port].position, node.ports[end.port].anchor])
    };
    let corners = edge.bend_points.iter().map(|&corner| place(graph, &[corner]));
    let label = &edge.labels[0];
    Route {
        points: [end(edge.source)].into_iter().chain(corners).chain([end(edge.target)]).collect(),
        label: place(
            graph,
            &[label.position, LPoint { x: label.size.width / 2.0, y: label.size.height / 2.0 }],
        ),
    }
}

/// Where these steps lead from the graph's corner.
fn place(graph: &LGraph, steps: &[LPoint]) -> Point {
    let start = Point { x: graph.offset.x, y: graph.offset.y };
    steps.iter().fold(start, |sum, step| Point { x: sum.x + step.x, y: sum.y + step.y })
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
            let (boxes, edges) = (boxes.collect(), edges.collect());
            check(&Outline { boxes, edges, links: vec![[0, random.u32(1..count)]] });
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
        let is_inside = |point: &Point| {
            (-0.01..layout.size.x + 0.01).contains(&point.x)
                && (-0.01..layout.size.y + 0.01).contains(&point.y)
        };
        assert_eq!(layout.routes.len(), outline.edges.len() + 1);
        let (link, [from, to]) = (&layout.routes[outline.edges.len()].points, outline.links[0]);
        assert!(touches(&link[0], from) && touches(link.last().unwrap(), to));
        for [a, b] in link.array_windows() {
            assert!(a.x == b.x || a.y == b.y);
            let stretch = if a.x + a.y < b.x + b.y { [*a, *b] } else { [*b, *a] };
            let mut others = (0..outline.boxes.len()).filter(|&index| ![from, to].contains(&(index as u32)));
            assert!(
                others.all(|index| !links::overlaps(outline.rectangle(index, layout.boxes[index]), stretch))
            );
        }
        for (edge, route) in outline.edges.iter().zip(&layout.routes) {
            assert!(touches(&route.points[0], edge.from));
            assert!(route.points.iter().chain([&route.label]).all(is_inside));
            assert!(
                route.points.array_windows().all(|[a, b]| (a.x - b.x).abs().min((a.y - b.y).abs()) < 0.01)
            );
            assert!(touches(route.points.last().unwrap(), edge.to));
        }
    }
}
