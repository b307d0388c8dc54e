//! The boxes and edges of the graph, as SVG.

use super::{Sender, count};
use crate::state::Action;
use crate::state::drawing::{self, BOX_PADDING, Drawing, LABEL_HEIGHT, Reference};
use clonescope::protocol::{EdgeKind, Fate, GraphBox, GraphEdge, Shape, Target};
use clonescope_web::layout::{BOX_HEIGHT, Point, Route};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ShapesProps {
    pub drawing: Rc<Drawing>,
    pub selected: Option<usize>,
    pub is_pinned: Option<bool>,
    /// Where the replay stands.
    pub step: Option<u32>,
    pub send: Sender,
    pub onexpand: Callback<usize>,
}

#[component]
pub fn Shapes(props: &ShapesProps) -> Html {
    let graph = &props.drawing.graph;
    // Where edges cross, the most important are drawn on top.
    let mut references: Vec<_> = props.drawing.routed_references().collect();
    references
        .sort_by_key(|(Reference { edge, .. }, _)| (edge.kind == EdgeKind::Cause, is_near(props, edge)));
    html! {
        <>
            <g aria-hidden="true">
                { for references.iter().map(|(line, route)| reference(props, line, route)) }
            </g>
            { for graph.boxes.iter().enumerate().map(|(index, shown)| node(props, index, shown)) }
        </>
    }
}

pub fn box_id(index: usize) -> String {
    format!("box-{index}")
}

/// The replay has not reached this box yet.
fn is_pending(props: &ShapesProps, index: usize) -> bool {
    props.step.is_some_and(|step| step < props.drawing.graph.boxes[index].step)
}

fn node(props: &ShapesProps, index: usize, shown: &GraphBox) -> Html {
    let (corner, width) = (props.drawing.layout.boxes[index], props.drawing.outline.boxes[index].width);
    // Distinct nodes have square corners and a bar; uniqued ones are round.
    let (shape, radius) = match shown.shape {
        Shape::Root => ("root", 7),
        Shape::Distinct => ("distinct", 3),
        Shape::Uniqued => ("uniqued", 13),
        Shape::Group => ("group", 7),
    };
    let selected = props.selected == Some(index);
    let class = classes!(
        "box",
        shape,
        shown.fate.map(Fate::word),
        shown.culprit.then_some("culprit"),
        shown.matched.then_some("matched"),
        is_pending(props, index).then_some("pending"),
    );
    let expand = props.onexpand.reform(move |_| index);
    let onclick = match shown.shape {
        Shape::Group => expand.clone(),
        _ => props.send.on(Action::Select(Some(Target::Node(shown.key.clone())))),
    };
    let outline = |class: &'static str, x: f64, y: f64, grow: f64| {
        html! {
            <rect {class} x={(x - grow).to_string()} y={(y - grow).to_string()} rx={(f64::from(radius) + grow).to_string()}
                width={(width + 2.0 * grow).to_string()} height={(BOX_HEIGHT + 2.0 * grow).to_string()} />
        }
    };
    let fate = shown.fate.map_or("", Fate::word);
    let description =
        [shown.title.as_str(), &shown.detail, shape, fate].into_iter().filter(|part| !part.is_empty());
    html! {
        <g id={box_id(index)} {class} role="option" aria-selected={selected.to_string()}
            transform={format!("translate({:.1} {:.1})", corner.x, corner.y)} {onclick}>
            <title>{ description.collect::<Vec<_>>().join(", ") }</title>
            if shown.spotlit { { outline("spotlight", 0.0, 0.0, 5.0) } }
            if selected { { outline("ring", 0.0, 0.0, 3.5) } }
            if shown.shape == Shape::Group { { outline("body", 3.5, 3.5, 0.0) } }
            { outline("body", 0.0, 0.0, 0.0) }
            if shown.shape == Shape::Distinct { <rect class="bar" width="4" height={BOX_HEIGHT.to_string()} rx="1.5" /> }
            <text class="title" x={(BOX_PADDING + 1.0).to_string()} y="18.5">{ drawing::title(shown) }</text>
            <text class="detail" x={(BOX_PADDING + 1.0).to_string()} y="34.5">{ drawing::detail(shown) }</text>
            if shown.folded > 0 && shown.shape != Shape::Group { { tag(format!("+{}", count(shown.folded)), width, -8.0, expand) } }
            if let Some(is_pinned) = props.is_pinned.filter(|_| selected) {
                { tag(pin_label(is_pinned).into(), width, BOX_HEIGHT - 6.0, props.send.on(Action::Pin(!is_pinned))) }
            }
        </g>
    }
}

pub fn pin_label(is_pinned: bool) -> &'static str {
    if is_pinned { "Unpin" } else { "Pin" }
}

/// A small button at the right end of a box, `top` below its top edge.
fn tag(text: String, box_width: f64, top: f64, onclick: Callback<MouseEvent>) -> Html {
    let onclick = onclick.reform(|event: MouseEvent| {
        event.stop_propagation();
        event
    });
    let width = text.len() as f64 * 6.0 + 10.0;
    html! {
        <g class="expander" transform={format!("translate({} {top})", box_width - width + 4.0)} {onclick}>
            <rect width={width.to_string()} height="15" rx="7.5" />
            <text x={(width / 2.0).to_string()} y="11">{ text }</text>
        </g>
    }
}

fn is_near(props: &ShapesProps, edge: &GraphEdge) -> bool {
    [edge.from, edge.to].iter().any(|&end| props.selected == Some(end as usize))
}

fn edge_class(props: &ShapesProps, edge: &GraphEdge) -> Classes {
    let ends = [edge.from as usize, edge.to as usize];
    let kind = match edge.kind {
        EdgeKind::Plain => "plain",
        EdgeKind::Cause => "cause",
        EdgeKind::Added => "added",
        EdgeKind::Removed => "removed",
        EdgeKind::Twin => "twin",
    };
    classes!(
        "edge",
        kind,
        is_near(props, edge).then_some("near"),
        ends.iter().any(|&end| is_pending(props, end)).then_some("pending"),
    )
}

fn reference(props: &ShapesProps, Reference { edge, back }: &Reference, route: &Route) -> Html {
    let ([start, second, ..], [.., before, end]) = (&route.points[..], &route.points[..]) else {
        return Html::default();
    };
    let labels = match back {
        None => label(route.label, drawing::label(edge)),
        Some(back) => {
            let (right, left) = if start.x < end.x { (edge, back) } else { (back, edge) };
            let at =
                |side: f64| Point { y: route.label.y + side * (LABEL_HEIGHT / 2.0 + 1.0), ..route.label };
            html! {
                <g class="paired">
                    { label(at(-1.0), format!("{} ›", drawing::label(right))) }
                    { label(at(1.0), format!("‹ {}", drawing::label(left))) }
                </g>
            }
        }
    };
    html! {
        <g class={edge_class(props, edge)}>
            <path class="line" d={drawing::path(&route.points)} />
            if edge.kind != EdgeKind::Twin { <path class="head" d={drawing::arrowhead(*before, *end)} /> }
            if back.is_some() { <path class="head" d={drawing::arrowhead(*second, *start)} /> }
            { labels }
        </g>
    }
}

fn label(middle: Point, text: String) -> Html {
    html! { <text x={format!("{:.1}", middle.x)} y={format!("{:.1}", middle.y + 3.5)}>{ text }</text> }
}
