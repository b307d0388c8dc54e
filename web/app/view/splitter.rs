//! A handle between two panes. It sets `--share` on the first of them.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

const PERCENTS: std::ops::RangeInclusive<i32> = 10..=90;
const KEY_STEP: i32 = 4;

#[derive(PartialEq, Properties)]
pub struct SplitterProps {
    pub label: &'static str,
    /// The panes are above each other.
    #[prop_or_default]
    pub stacked: bool,
    /// The first pane's share at first, in percent.
    pub start: i32,
}

#[component]
pub fn Splitter(&SplitterProps { label, stacked, start }: &SplitterProps) -> Html {
    let handle = use_node_ref();
    // The user's position of the handle applies only to the arrangement in which they moved it.
    let moved = use_state_eq(|| (start, start));
    let percent = if moved.0 == start { moved.1 } else { start };
    let resize = Callback::from(move |wanted: i32| {
        moved.set((start, wanted.clamp(*PERCENTS.start(), *PERCENTS.end())))
    });
    use_effect_with((percent, handle.clone()), move |(percent, handle)| {
        if let Some(first) = handle.cast::<HtmlElement>().and_then(|handle| handle.previous_element_sibling())
        {
            let _ =
                first.unchecked_into::<HtmlElement>().style().set_property("--share", &format!("{percent}%"));
        }
    });
    let onpointerdown = |event: PointerEvent| {
        let _ = event.target_unchecked_into::<HtmlElement>().set_pointer_capture(event.pointer_id());
    };
    let onpointermove = resize.filter_reform(move |event: PointerEvent| {
        let handle: HtmlElement = event.target_unchecked_into();
        let split = handle.parent_element()?.get_bounding_client_rect();
        let share = match stacked {
            true => (f64::from(event.client_y()) - split.top()) / split.height(),
            false => (f64::from(event.client_x()) - split.left()) / split.width(),
        };
        handle.has_pointer_capture(event.pointer_id()).then_some((share * 100.0).round() as i32)
    });
    let onkeydown = resize.filter_reform(move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" | "ArrowUp" => Some(percent - KEY_STEP),
        "ArrowRight" | "ArrowDown" => Some(percent + KEY_STEP),
        _ => None,
    });
    html! {
        <div ref={handle} class="splitter" role="separator" tabindex="0" aria-label={label}
            aria-orientation={if stacked { "horizontal" } else { "vertical" }} aria-valuenow={percent.to_string()}
            {onpointerdown} onpointermove={move |event| { onpointermove.emit(event); }} onkeydown={move |event| { onkeydown.emit(event); }} />
    }
}
