//! The workspace's panels, which collapse and enlarge, and how two of them share their room.

use super::Sender;
use super::splitter::Splitter;
use crate::state::{Action, Panel, Room, State};
use yew::prelude::*;

/// A card, or several.
pub struct Part {
    room: Room,
    markup: Html,
}

impl From<Part> for Html {
    fn from(part: Part) -> Html {
        part.markup
    }
}

pub struct Card {
    pub panel: Panel,
    /// What it is called while collapsed.
    pub title: &'static str,
    pub class: Classes,
    pub heading: Html,
    pub body: Html,
    pub ondrop: Option<Callback<DragEvent>>,
}

impl Card {
    pub fn new(panel: Panel, title: &'static str, class: Classes, heading: Html, body: Html) -> Self {
        Card { panel, title, class, heading, body, ondrop: None }
    }

    pub fn show(self, state: &State, send: &Sender) -> Part {
        let Card { panel, title, class, heading, body, ondrop } = self;
        let room = state.room(panel);
        // The button stays the same element as it toggles, and so keeps the focus.
        let toggle = |wanted: Room, [verb, undoing]: [&str; 2], class: &'static str| {
            let (verb, wanted) = if room == wanted { (undoing, Room::Normal) } else { (verb, wanted) };
            let label = format!("{verb} the {}", title.to_lowercase());
            html! {
                <button class={classes!("quiet", "icon", class)} title={label.clone()} aria-label={label} onclick={send.on(Action::Give(panel, wanted))}>
                    if wanted == Room::Normal && room == Room::Collapsed { <span>{ title }</span> }
                </button>
            }
        };
        let markup = html! {
            <section class={classes!("card", class, room_class(room))} aria-label={(panel == Panel::Figure).then_some(title)} {ondrop}>
                <div class="heading">
                    { heading }
                    { toggle(Room::Collapsed, ["Collapse", "Expand"], "collapse") }
                    { toggle(Room::Enlarged, ["Enlarge", "Shrink"], "enlarge") }
                </div>
                { body }
            </section>
        };
        Part { room, markup }
    }
}

/// Two parts side by side. The first has `start` percent until the user moves the handle.
pub fn beside(label: &'static str, start: i32, parts: [Part; 2]) -> Part {
    split(label, false, start, parts)
}

pub fn above(label: &'static str, start: i32, parts: [Part; 2]) -> Part {
    split(label, true, start, parts)
}

fn split(label: &'static str, stacked: bool, start: i32, [first, second]: [Part; 2]) -> Part {
    let room = if first.room.max(second.room) == Room::Hidden { Room::Hidden } else { Room::Normal };
    let is_shared = first.room.min(second.room) >= Room::Normal;
    let markup = html! {
        <div class={classes!("split", stacked.then_some("stacked"), is_shared.then_some("even"), room_class(room))}>
            { first.markup }
            <Splitter {label} {stacked} {start} />
            { second.markup }
        </div>
    };
    Part { room, markup }
}

fn room_class(room: Room) -> Option<&'static str> {
    match room {
        Room::Hidden => Some("hidden"),
        Room::Collapsed => Some("collapsed"),
        Room::Normal => None,
        Room::Enlarged => Some("enlarged"),
    }
}
