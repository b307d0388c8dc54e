//! Drop-down panels. They are native popovers, so the browser opens and dismisses them.

use super::{count, input_of};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// A longer list of names is cut off until the filter narrows it.
const MOST_NAMES: usize = 100;

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub id: &'static str,
    pub label: AttrValue,
    #[prop_or("drop")]
    pub class: &'static str,
    /// What is chosen in it, where the label is the choice.
    #[prop_or_default]
    pub title: Option<&'static str>,
    #[prop_or_default]
    pub onclick: Callback<MouseEvent>,
    pub children: Html,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let (button, panel) = (use_node_ref(), use_node_ref());
    // A closed menu has no content. So it costs nothing to draw, and each opening starts afresh, without the
    // last one's filter or unanswered question.
    let is_open = use_state_eq(|| false);
    let ontoggle = {
        let (panel, is_open) = (panel.clone(), is_open.clone());
        move |_| {
            is_open
                .set(panel.cast::<Element>().is_some_and(|panel| panel.matches(":popover-open") == Ok(true)))
        }
    };
    let onclick = props.onclick.reform({
        let (button, panel, is_open) = (button.clone(), panel.clone(), is_open.clone());
        move |event| {
            // The browser opens it after this, and then looks for a field to focus.
            is_open.set(true);
            if let Some((button, panel)) = button.cast::<Element>().zip(panel.cast::<HtmlElement>()) {
                let corner = button.get_bounding_client_rect();
                _ = panel.style().set_property("--left", &format!("{}px", corner.left()));
                _ = panel.style().set_property("--top", &format!("{}px", corner.bottom()));
            }
            event
        }
    });
    html! {
        <>
            <button ref={button} class={props.class} title={props.title} popovertarget={props.id} {onclick}>
                <span>{ &props.label }</span>
            </button>
            <div ref={panel} id={props.id} class="menu" popover="auto" {ontoggle}>
                if *is_open { { props.children.clone() } }
            </div>
        </>
    }
}

/// A button that closes its menu.
pub fn item(menu: &'static str, title: &str, about: &str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button class="item" popovertarget={menu} popovertargetaction="hide" {onclick}>
            <span>{ title }</span>
            if !about.is_empty() { <small>{ about }</small> }
        </button>
    }
}

/// A checkbox that reports its new state.
pub fn switch(title: Html, about: Html, checked: bool, onswitch: Callback<bool>) -> Html {
    html! {
        <label class="switch">
            <input type="checkbox" {checked} onchange={onswitch.reform(move |_| !checked)} />
            <span>{ title }</span>
            <small>{ about }</small>
        </label>
    }
}

/// The list without the member if it has it, or else with the member last.
pub fn toggled<T: Clone + PartialEq>(list: &[T], member: &T) -> Vec<T> {
    let added = (!list.contains(member)).then_some(member);
    list.iter().filter(|&other| other != member).chain(added).cloned().collect()
}

#[derive(Clone, PartialEq)]
pub struct Name {
    /// What settings call it. The filter reads this too.
    pub key: String,
    pub label: String,
    pub about: String,
}

impl Name {
    /// The names of things that are shown by their keys.
    pub fn plain(keys: &[String], sigil: &str) -> Vec<Name> {
        keys.iter()
            .map(|key| Name { key: key.clone(), label: format!("{sigil}{key}"), about: String::new() })
            .collect()
    }
}

#[derive(PartialEq, Properties)]
pub struct NamesProps {
    pub names: Vec<Name>,
    /// Draws the row of one name.
    pub row: Callback<Name, Html>,
}

/// A list of names, with a filter once it is long.
#[component]
pub fn Names(props: &NamesProps) -> Html {
    let filter = use_state(String::new);
    let oninput = {
        let filter = filter.clone();
        move |event: InputEvent| filter.set(input_of(&event).value())
    };
    let wanted = filter.to_ascii_lowercase();
    let matches = |name: &&Name| {
        wanted.is_empty()
            || [&name.label, &name.about, &name.key]
                .iter()
                .any(|text| text.to_ascii_lowercase().contains(&wanted))
    };
    let matching: Vec<_> = props.names.iter().filter(matches).collect();
    html! {
        <div class="names">
            if props.names.len() > 8 || !filter.is_empty() {
                <input type="search" aria-label="Filter by name" placeholder="Filter by name" autofocus=true {oninput} />
            }
            // In a list of their own, so that the filter is not made anew when their number changes.
            <>{ for matching.iter().take(MOST_NAMES).map(|&name| props.row.emit(name.clone())) }</>
            if matching.len() > MOST_NAMES {
                <p class="hint">{ format!("{} more", count(matching.len() - MOST_NAMES)) }</p>
            } else if matching.is_empty() {
                <p class="hint">{ "Nothing to choose from." }</p>
            }
        </div>
    }
}
