//! The lesson beside the panes.

use super::markdown::blocks;
use super::{Sender, challenge, course};
use crate::state::lesson::{LessonAction, Reading, entries};
use crate::state::{Action, Panel, State};
use web_sys::HtmlElement;
use yew::prelude::*;

pub fn lesson(state: &State, send: &Sender) -> Option<Html> {
    let reading = state.document.lesson.as_ref().filter(|_| state.offers(Panel::Lesson))?;
    let (step, key) = (reading.step(), reading.key(reading.index));
    let has_strayed = match reading.kind() {
        Some(kind) if !kind.is_prediction() => state.objection().is_some(),
        _ => state.document.has_left_step() || state.document.settings != step.settings,
    };
    let position = reading
        .place
        .map_or("Lesson".into(), |place| format!("Lesson {} of {}", place.number(), entries().count()));
    let is_last = reading.place.is_some()
        && reading.index + 1 == reading.steps.len()
        && reading.following_lesson().is_none();
    Some(html! {
        <section class="card lesson" aria-label="Lesson" data-place={key.clone()}>
            <div class="heading">
                <div><small>{ position }</small><h2>{ &reading.title }</h2></div>
                <button class="quiet" aria-label="Leave the lesson" title="Leave the lesson" onclick={send.on(Action::Lesson(LessonAction::Close))}>{ "✕" }</button>
            </div>
            <div class="sheet">
                <article {key} class="text" tabindex="0" aria-label={step.title.clone()}>
                    <Title text={step.title.clone()} takes_focus={state.openings > 1} />
                    // While a prediction is pending, no node can be selected.
                    { blocks(&step.text, Some(send).filter(|_| !state.is_veiled())) }
                    { challenge::challenge(state, reading, send) }
                    if is_last { { course::end(state, send) } }
                </article>
            </div>
            if has_strayed {
                <p class="strayed">
                    <span>{ "This is no longer the step’s own setup." }</span>
                    <button class="quiet" onclick={send.on(Action::Lesson(LessonAction::StartOver(reading.index)))}>{ "Start over" }</button>
                </p>
            }
            { stepper(state, reading, send) }
        </section>
    })
}

fn stepper(state: &State, reading: &Reading, send: &Sender) -> Html {
    let go = |step| send.on(Action::Lesson(LessonAction::Go(step)));
    let dot = |(step, title): (usize, &String)| {
        let is_done = state.course.record(&reading.key(step)).done;
        let title = if is_done { format!("{title} (done)") } else { title.clone() };
        html! {
            <button class={classes!("dot", is_done.then_some("good"))} {title} aria-current={(step == reading.index).then_some("step")} onclick={go(step)}>
                { step + 1 }
            </button>
        }
    };
    let onward = match reading.index + 1 {
        next if next < reading.steps.len() => Some(("Continue", go(next))),
        _ => reading.following_lesson().map(|place| ("Following lesson", send.on(Action::ResumeStep(place)))),
    };
    html! {
        <nav aria-label="Steps">
            { for reading.steps.iter().map(|step| &step.title).enumerate().map(dot) }
            if let Some((label, onclick)) = onward {
                <button class={classes!("onward", state.progress().done.then_some("primary"))} {onclick}>{ label }</button>
            }
        </nav>
    }
}

#[derive(PartialEq, Properties)]
struct TitleProps {
    text: String,
    /// The reader has come here from elsewhere in the page.
    takes_focus: bool,
}

/// The focus also scrolls it into sight, which on a phone it is not.
#[component]
fn Title(&TitleProps { ref text, takes_focus }: &TitleProps) -> Html {
    let element = use_node_ref();
    use_effect_with(element.clone(), move |element| {
        _ = element.cast::<HtmlElement>().filter(|_| takes_focus).map(|element| element.focus());
    });
    html! { <h3 ref={element} tabindex="-1">{ text }</h3> }
}
