//! The lesson beside the panes, and the list to pick one from.

use super::menu::item;
use super::prose::{inert, prose};
use super::{Sender, tone_look};
use crate::state::lesson::{LessonAction, PARTS, Place, Progress, Reading, entries};
use crate::state::{Action, State};
use clonescope::lesson::{Block, Challenge, ChallengeKind};
use clonescope::protocol::{Ruling, Span, Tone};
use web_sys::HtmlElement;
use yew::prelude::*;

/// The items of the menu with this id.
pub fn picker(menu: &'static str, send: &Sender) -> Html {
    let entry = |entry| {
        let place = Place { entry, step: 0 };
        let title = format!("{}. {}", place.number(), entry.title);
        item(menu, &title, &entry.about, send.on(Action::StartStep(place)))
    };
    html! {
        <div class="parts">
            for part in PARTS.iter() {
                <div>
                    <h2>{ &part.title }</h2>
                    { for part.lessons.iter().map(entry) }
                </div>
            }
        </div>
    }
}

pub fn lesson(state: &State, send: &Sender) -> Option<Html> {
    let reading = state.document.lesson.as_ref()?;
    let (place, step) = (reading.place, reading.step());
    let has_strayed = match reading.kind() {
        Some(ChallengeKind::Edit(_)) => state.document.settings != step.settings,
        Some(ChallengeKind::Switch(_)) => state.document.has_left_step(),
        _ => state.document.has_left_step() || state.document.settings != step.settings,
    };
    Some(html! {
        <section class="card lesson" aria-label="Lesson" data-place={place.fragment()}>
            <div class="heading">
                <div>
                    <small>{ format!("Lesson {} of {}", place.number(), entries().count()) }</small>
                    <h2>{ &place.entry.title }</h2>
                </div>
                <button class="quiet" aria-label="Leave the lesson" title="Leave the lesson" onclick={send.on(Action::Lesson(LessonAction::Close))}>{ "✕" }</button>
            </div>
            <div class="sheet">
                <article key={place.fragment()} tabindex="0" aria-label={step.title.clone()}>
                    <h3>{ &step.title }</h3>
                    { blocks(&step.text, reading, send) }
                    if let Some(challenge) = &step.challenge {
                        if challenge.kind.is_prediction() {
                            { prediction(challenge, reading, send) }
                        } else {
                            { task(challenge, reading, send) }
                        }
                    }
                    <div aria-live="polite">{ answer(reading, send) }</div>
                </article>
            </div>
            if has_strayed {
                <p class="strayed">
                    <span>{ "This is no longer the step’s own setup." }</span>
                    <button class="quiet" onclick={send.on(Action::StartStep(place))}>{ "Start over" }</button>
                </p>
            }
            { stepper(reading, send) }
        </section>
    })
}

fn stepper(reading: &Reading, send: &Sender) -> Html {
    let (place, next) = (reading.place, reading.next());
    let go = |place| send.on(Action::ResumeStep(place));
    let is_waiting = reading.kind().is_some() && reading.progress == Progress::Open;
    html! {
        <nav aria-label="Steps">
            for (step, about) in reading.steps.iter().enumerate() {
                <button class="dot" title={about.title.clone()} aria-current={(step == place.step).then_some("step")} onclick={go(Place { step, ..place })}>
                    { step + 1 }
                </button>
            }
            if let Some(next) = next {
                <button class={classes!("onward", (!is_waiting).then_some("primary"))} onclick={go(next)}>
                    { if next.step == 0 { "Following lesson" } else { "Continue" } }
                </button>
            }
        </nav>
    }
}

fn blocks(blocks: &[Block], reading: &Reading, send: &Sender) -> Html {
    // Behind the veil there is nothing to select.
    let words = |spans: &[Span]| if reading.is_veiled() { plainly(spans) } else { prose(spans, send) };
    let block = |block: &Block| match block {
        Block::Paragraph(spans) => html! { <p>{ words(spans) }</p> },
        Block::List(items) => html! { <ul>for item in items { <li>{ words(item) }</li> }</ul> },
        Block::Code(code) => html! { <pre>{ code }</pre> },
        Block::Lesson { slug, text } => html! {
            <button class="invitation" onclick={Place::start(slug).map(|place| send.on(Action::StartStep(place)))}>{ text }</button>
        },
    };
    blocks.iter().map(block).collect()
}

fn plainly(spans: &[Span]) -> Html {
    spans.iter().map(inert).collect()
}

fn sign(tone: Tone, meaning: &'static str) -> Html {
    let (class, sign) = tone_look(tone);
    html! { <span class={classes!("sign", class)} role="img" aria-label={meaning}>{ sign }</span> }
}

fn prediction(challenge: &Challenge, reading: &Reading, send: &Sender) -> Html {
    let is_single = challenge.kind == ChallengeKind::Choose;
    let choice = |(index, label): (usize, &[Span])| {
        let checked = reading.picks.contains(&index);
        let ruling = match &reading.progress {
            Progress::Done(rulings) => rulings.get(index),
            _ => None,
        };
        // A false choice that was rightly left alone gets no mark, which could be read as "true".
        let ruling = ruling.filter(|ruling| checked || ruling.holds);
        let is_right = ruling.map(|ruling| ruling.holds && (checked || is_single));
        html! {
            <label class={classes!("choice", is_right.map(|right| if right { "good" } else { "bad" }))}>
                <input type={if is_single { "radio" } else { "checkbox" }} name="choice" {checked} onchange={send.on(Action::Lesson(LessonAction::Pick(index)))} />
                <span>{ plainly(label) }</span>
                if let Some(Ruling { fact, .. }) = ruling {
                    if is_right == Some(true) {
                        { sign(Tone::Good, "right") }
                    } else {
                        { sign(Tone::Bad, "wrong") }
                        <small>{ plainly(fact) }</small>
                    }
                }
            </label>
        }
    };
    html! {
        <fieldset class="challenge" disabled={!reading.is_veiled()}>
            <legend>{ plainly(&challenge.prompt) }</legend>
            { for challenge.items.iter().map(|item| &item.label[..]).enumerate().map(choice) }
            if reading.is_veiled() {
                <button class="primary" disabled={reading.picks.is_empty()} onclick={send.on(Action::Lesson(LessonAction::Predict))}>
                    { "Run it and see" }
                </button>
            }
        </fieldset>
    }
}

fn task(challenge: &Challenge, reading: &Reading, send: &Sender) -> Html {
    let rulings = reading.judgement.iter().flat_map(|judgement| &judgement.rulings);
    html! {
        <fieldset class="challenge">
            <legend>{ plainly(&challenge.prompt) }</legend>
            for (item, ruling) in challenge.items.iter().zip(rulings) {
                <p class={classes!("goal", ruling.holds.then_some("good"))}>
                    { if ruling.holds { sign(Tone::Good, "met") } else { sign(Tone::Neutral, "not met") } }
                    <span>{ plainly(&item.label) }</span>
                    if !ruling.holds { <small>{ plainly(&ruling.fact) }</small> }
                </p>
            }
            <button onclick={send.on(Action::Lesson(LessonAction::Solve))}>{ "Show me" }</button>
        </fieldset>
    }
}

fn answer(reading: &Reading, send: &Sender) -> Option<Html> {
    let Progress::Done(rulings) = &reading.progress else { return None };
    let is_prediction = reading.kind()?.is_prediction();
    let agrees = |(index, ruling): (usize, &Ruling)| ruling.holds == reading.picks.contains(&index);
    let (class, headline) = match (is_prediction, rulings.iter().enumerate().all(agrees)) {
        (false, _) => ("good", "Done."),
        (true, true) => ("good", "Right."),
        (true, false) => ("changed", "Not quite."),
    };
    Some(html! {
        <Answer {class} takes_focus={is_prediction}>
            <strong class="headline">{ headline }</strong>
            { blocks(&reading.step().explanation, reading, send) }
        </Answer>
    })
}

#[derive(PartialEq, Properties)]
struct AnswerProps {
    class: &'static str,
    /// The button that led here is gone. After an edit, though, the reader may still be typing.
    takes_focus: bool,
    children: Html,
}

#[component]
fn Answer(props: &AnswerProps) -> Html {
    let element = use_node_ref();
    use_effect_with((element.clone(), props.takes_focus), |(element, takes_focus)| {
        let Some(element) = element.cast::<HtmlElement>() else { return };
        if let Some(article) = element.offset_parent() {
            article.set_scroll_top(element.offset_top());
        }
        if *takes_focus {
            let _ = element.focus();
        }
    });
    html! { <div ref={element} class={classes!("answer", props.class)} tabindex="-1">{ props.children.clone() }</div> }
}
