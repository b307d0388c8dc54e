//! The graph's window: panning, zooming, and moving the selection with the keyboard.

use super::Sender;
use super::camera::Camera;
use super::shapes::{Shapes, box_id, pin_label};
use crate::bridge::export_picture;
use crate::state::Action;
use crate::state::drawing::Drawing;
use clonescope::protocol::{GraphQuery, NodeKey, Target};
use clonescope_web::layout::Point;
use gloo_events::{EventListener, EventListenerOptions};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

const ZOOM_STEP: f64 = 1.25;

#[derive(PartialEq, Properties)]
pub struct PictureProps {
    pub drawing: Rc<Drawing>,
    pub selected: Option<NodeKey>,
    pub step: Option<u32>,
    pub query: GraphQuery,
    /// Whether the selected node is pinned, if it can be.
    pub is_pinned: Option<bool>,
    pub is_enlarged: bool,
    /// The name of an exported picture, without its ending.
    pub name: String,
    pub send: Sender,
}

pub struct Picture {
    svg: NodeRef,
    shapes: NodeRef,
    /// Made once, so that the shapes are not drawn again as the camera moves.
    expand: Callback<usize>,
    window: Point,
    camera: Camera,
    /// The user has moved the camera, so a new layout must not reset it.
    steered: bool,
    /// The box being expanded and where it was, so that it stays put while the rest moves.
    anchor: Option<(NodeKey, Point)>,
    /// Where the pointer last was during a drag.
    dragging: Option<Point>,
    watchers: Option<Watchers>,
}

/// The listeners that Yew cannot attach.
struct Watchers {
    _wheel: EventListener,
    observer: ResizeObserver,
    _resized: Closure<dyn Fn()>,
}

impl Drop for Watchers {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

#[derive(Clone)]
pub enum Gesture {
    Resized,
    Press(PointerEvent),
    Drag(PointerEvent),
    Release,
    Wheel(WheelEvent),
    Key(KeyboardEvent),
    Zoom(f64),
    Fit,
    Expand(usize),
    Export(&'static str),
}

impl Component for Picture {
    type Message = Gesture;
    type Properties = PictureProps;

    fn create(context: &Context<Self>) -> Self {
        Picture {
            svg: NodeRef::default(),
            shapes: NodeRef::default(),
            expand: context.link().callback(Gesture::Expand),
            window: Point::default(),
            camera: Camera { offset: Point::default(), scale: 1.0 },
            steered: false,
            anchor: None,
            dragging: None,
            watchers: None,
        }
    }

    fn changed(&mut self, context: &Context<Self>, old: &PictureProps) -> bool {
        let props = context.props();
        let filter = |query: &GraphQuery| {
            (query.search.clone(), query.kind.clone(), query.fate, query.overview, query.expand.is_empty())
        };
        let is_refiltered = filter(&props.query) != filter(&old.query) && props.query.expand.is_empty();
        if is_refiltered || props.is_enlarged != old.is_enlarged {
            self.steered = false;
        }
        if props.drawing.layout != old.drawing.layout {
            let anchor = self.anchor.take().and_then(|(key, was)| Some((props.drawing.position(&key)?, was)));
            if let Some((index, was)) = anchor {
                let (now, scale) = (props.drawing.centre(index), self.camera.scale);
                self.steer(self.camera.panned((was.x - now.x) * scale, (was.y - now.y) * scale));
            } else {
                // Another graph altogether gets a fresh look; an edit to this one does not.
                let kept = props
                    .drawing
                    .graph
                    .boxes
                    .iter()
                    .filter(|b| old.drawing.position(&b.key).is_some())
                    .count();
                self.steered &= kept * 4 >= props.drawing.graph.boxes.len() * 3;
                self.frame(props);
            }
        } else if props.selected != old.selected {
            self.show_selected(props);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, gesture: Gesture) -> bool {
        let props = context.props();
        let Some(svg) = self.svg.cast::<Element>() else { return false };
        let bounds = svg.get_bounding_client_rect();
        let pointer = |event: &MouseEvent| Point {
            x: f64::from(event.client_x()) - bounds.left(),
            y: f64::from(event.client_y()) - bounds.top(),
        };
        match gesture {
            Gesture::Resized if bounds.width() == 0.0 => return false,
            Gesture::Resized => {
                self.window = Point { x: bounds.width(), y: bounds.height() };
                self.frame(props);
            }
            Gesture::Press(event) => self.dragging = (event.button() == 0).then(|| pointer(&event)),
            Gesture::Drag(event) => {
                let now = pointer(&event);
                let Some(last) = self.dragging.filter(|_| event.buttons() == 1) else { return false };
                // Capturing swallows the click, so a shaky click must not count as a drag.
                if !svg.has_pointer_capture(event.pointer_id())
                    && (now.x - last.x).hypot(now.y - last.y) < 4.0
                {
                    return false;
                }
                let _ = svg.set_pointer_capture(event.pointer_id());
                self.dragging = Some(now);
                self.steer(self.camera.panned(now.x - last.x, now.y - last.y));
            }
            Gesture::Release => self.dragging = None,
            // A pinch on a trackpad arrives as the wheel with Ctrl.
            Gesture::Wheel(event) if event.ctrl_key() || event.meta_key() => {
                let factor = (-event.delta_y().clamp(-25.0, 25.0) / 100.0).exp();
                self.steer(self.camera.zoomed(factor, pointer(&event)));
            }
            Gesture::Wheel(event) => self.steer(self.camera.panned(-event.delta_x(), -event.delta_y())),
            Gesture::Key(event) => self.press_key(context, &event),
            Gesture::Zoom(factor) => {
                self.steer(
                    self.camera.zoomed(factor, Point { x: self.window.x / 2.0, y: self.window.y / 2.0 }),
                );
            }
            Gesture::Fit => self.steer(Camera::fit(props.drawing.layout.size, self.window)),
            Gesture::Expand(index) => {
                let key = props.drawing.graph.boxes[index].key.clone();
                self.anchor = Some((key.clone(), props.drawing.centre(index)));
                let mut query = props.query.clone();
                query.expand.push(key);
                props.send.emit(Action::Query(query));
            }
            Gesture::Export(ending) => {
                if let Some(shapes) = self.shapes.cast() {
                    export_picture(&shapes, &format!("{}.{ending}", props.name));
                }
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let selected = selected_index(props);
        let tool = |text: &'static str, label: &'static str, gesture: Gesture| {
            html! {
                <button class="quiet" aria-label={label} title={label} onclick={link.callback(move |_| gesture.clone())}>{ text }</button>
            }
        };
        html! {
            <div class="picture">
                <svg ref={&self.svg} role="listbox" aria-label="Nodes" tabindex="0" aria-activedescendant={selected.map(box_id)}
                    onpointerdown={link.callback(Gesture::Press)} onpointermove={link.callback(Gesture::Drag)}
                    onpointerup={link.callback(|_| Gesture::Release)} onkeydown={link.callback(Gesture::Key)}>
                    <g ref={&self.shapes} transform={self.camera.transform()}>
                        <Shapes drawing={props.drawing.clone()} {selected} is_pinned={props.is_pinned} step={props.step} send={props.send.clone()} onexpand={&self.expand} />
                    </g>
                </svg>
                <div class="tools">
                    if let Some(is_pinned) = props.is_pinned {
                        <button class="quiet" title="Map the selected node to itself before the clone" onclick={props.send.on(Action::Pin(!is_pinned))}>
                            { pin_label(is_pinned) }
                        </button>
                    }
                    { tool("−", "Zoom out", Gesture::Zoom(1.0 / ZOOM_STEP)) }
                    { tool("+", "Zoom in", Gesture::Zoom(ZOOM_STEP)) }
                    { tool("Fit", "Fit the whole graph", Gesture::Fit) }
                    { tool("SVG", "Save as SVG", Gesture::Export("svg")) }
                    { tool("PNG", "Save as PNG", Gesture::Export("png")) }
                </div>
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        let Some(svg) = self.svg.cast::<Element>().filter(|_| first) else { return };
        // Yew's wheel listener is passive, and so could not keep the page from zooming.
        let (link, active) = (context.link().clone(), EventListenerOptions::enable_prevent_default());
        let wheel = EventListener::new_with_options(&svg, "wheel", active, move |event| {
            event.prevent_default();
            link.send_message(Gesture::Wheel(event.clone().unchecked_into()));
        });
        let link = context.link().clone();
        let resized = Closure::<dyn Fn()>::new(move || link.send_message(Gesture::Resized));
        let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(&svg);
        self.watchers = Some(Watchers { _wheel: wheel, observer, _resized: resized });
        context.link().send_message(Gesture::Resized);
    }
}

impl Picture {
    fn steer(&mut self, camera: Camera) {
        (self.camera, self.steered) = (camera, true);
    }

    fn frame(&mut self, props: &PictureProps) {
        if !self.steered {
            self.camera = Camera::opening(props.drawing.layout.size, self.window);
            let boxes = &props.drawing.graph.boxes;
            if let Some(index) =
                boxes.iter().position(|shown| shown.matched).or(boxes.iter().position(|shown| shown.culprit))
            {
                self.show(&props.drawing, index);
            }
        }
        self.show_selected(props);
    }

    fn show_selected(&mut self, props: &PictureProps) {
        if let Some(index) = selected_index(props) {
            self.show(&props.drawing, index);
        }
    }

    fn show(&mut self, drawing: &Drawing, index: usize) {
        // Until the window has been measured, nothing would fit in it.
        if self.window == Point::default() {
            return;
        }
        self.camera = self.camera.showing(drawing.with_twins(index), drawing.layout.size, self.window);
    }

    fn press_key(&mut self, context: &Context<Self>, event: &KeyboardEvent) {
        let (props, link) = (context.props(), context.link());
        let selected = selected_index(props);
        let step = |x, y| {
            if let Some(index) = selected.map_or(Some(0), |from| neighbour(&props.drawing, from, x, y)) {
                let key = props.drawing.graph.boxes[index].key.clone();
                props.send.emit(Action::Select(Some(Target::Node(key))));
            }
        };
        match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" => step(-1.0, 0.0),
            "ArrowRight" => step(1.0, 0.0),
            "ArrowUp" => step(0.0, -1.0),
            "ArrowDown" => step(0.0, 1.0),
            "Enter" => link.send_message_batch(selected.map(Gesture::Expand).into_iter().collect()),
            "Escape" if !props.is_enlarged => props.send.emit(Action::Select(None)),
            "+" | "=" => link.send_message(Gesture::Zoom(ZOOM_STEP)),
            "-" => link.send_message(Gesture::Zoom(1.0 / ZOOM_STEP)),
            "0" => link.send_message(Gesture::Fit),
            _ => return,
        }
        event.prevent_default();
    }
}

fn selected_index(props: &PictureProps) -> Option<usize> {
    props.drawing.position(props.selected.as_ref()?)
}

/// The nearest box in the direction `(x, y)`, favouring those straight ahead.
fn neighbour(drawing: &Drawing, from: usize, x: f64, y: f64) -> Option<usize> {
    let start = drawing.centre(from);
    // Boxes in one column differ in width, and so in centre, without being beside each other.
    let least = if x == 0.0 { 1.0 } else { drawing.outline.boxes[from].width / 2.0 };
    let costs = (0..drawing.graph.boxes.len()).filter_map(|index| {
        let centre = drawing.centre(index);
        let (dx, dy) = (centre.x - start.x, centre.y - start.y);
        let (ahead, aside) = (dx * x + dy * y, (dx * y - dy * x).abs());
        (ahead >= least).then_some((index, ahead + 2.0 * aside))
    });
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
