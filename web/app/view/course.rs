//! The course as a whole: the list of lessons with what is done, and its end.

use super::Sender;
use super::menu::item;
use crate::state::lesson::{LessonAction, PARTS, Place, entries};
use crate::state::{Action, State};
use yew::prelude::*;

/// The items of the menu with this id.
pub fn picker(menu: &'static str, state: &State, send: &Sender) -> Html {
    let entry = |entry| {
        let undone = state.course.first_undone(entry);
        let place = undone.unwrap_or(Place { entry, step: 0 });
        let mark = match undone {
            None => " ✓ done".into(),
            Some(Place { step: 0, .. }) => String::new(),
            Some(Place { step, .. }) => format!(" · at step {}", step + 1),
        };
        let title = format!("{}. {}{mark}", place.number(), entry.title);
        item(
            menu,
            &title,
            &entry.about,
            send.on(if place.step > 0 { Action::ResumeStep(place) } else { Action::StartStep(place) }),
        )
    };
    let resume = state.course.last().filter(|&last| state.document.place() != Some(last));
    html! {
        <>
            <div class="group course">
                <p class="hint">{ tally(state) }{ " To open a lesson of your own, choose its Markdown file with Open." }</p>
                if let Some(last) = resume {
                    <button popovertarget={menu} popovertargetaction="hide" onclick={send.on(Action::ResumeStep(last))}>
                        { format!("Resume lesson {}, step {}", last.number(), last.step + 1) }
                    </button>
                }
            </div>
            <div class="parts">
                for part in PARTS.iter() {
                    <div>
                        <h2>{ &part.title }</h2>
                        { for part.lessons.iter().map(entry) }
                    </div>
                }
            </div>
        </>
    }
}

/// What follows the last step of the last lesson.
pub fn end(state: &State, send: &Sender) -> Html {
    let undone = state.course.undone();
    html! {
        <div class="ending good">
            <strong class="headline">{ if undone.is_empty() { "You have finished the course." } else { "This is the end of the course." } }</strong>
            <p>{ tally(state) }{ " What is left is your own code: drop a module, a source file or a pass log on this page." }</p>
            <p class="group">
                if let Some(&place) = undone.first() {
                    <button onclick={send.on(Action::ResumeStep(place))}>{ format!("Go on with lesson {}", place.number()) }</button>
                }
                <button onclick={send.on(Action::Lesson(LessonAction::Close))}>{ "Go to the playground" }</button>
            </p>
        </div>
    }
}

fn tally(state: &State) -> String {
    let total = entries().count();
    format!("You have done {} of {total} lessons.", total - state.course.undone().len())
}
