//! A step's prediction or task, and what the reader is told of their answer.

use super::markdown::{blocks, words};
use super::prose::inert;
use super::{Sender, tone_look};
use crate::state::lesson::{LessonAction, Reading};
use crate::state::{Action, State};
use clonescope::lesson::{Challenge, ChallengeKind, Item};
use clonescope::protocol::{Ruling, Tone};
use web_sys::HtmlElement;
use yew::prelude::*;

pub fn challenge(state: &State, reading: &Reading, send: &Sender) -> Option<Html> {
    let challenge = reading.step().challenge.as_ref()?;
    let is_prediction = challenge.kind.is_prediction();
    let rulings = reading
        .judgement
        .as_ref()
        .filter(|_| !state.is_veiled())
        .map_or(&[][..], |judgement| &judgement.rulings);
    let picks = state.progress().picks;
    let agrees = |(index, ruling): (usize, &Ruling)| ruling.holds == picks.contains(&index);
    let verdict = match is_prediction {
        false => reading.is_solved.then_some(("good", "Done.")),
        true if rulings.is_empty() => None,
        true if rulings.iter().enumerate().all(agrees) => Some(("good", "Right.")),
        true => Some(("changed", "Not quite.")),
    };
    Some(html! {
        <>
            if is_prediction { { prediction(challenge, &picks, rulings, state.is_veiled(), send) } } else { { task(state, challenge, rulings, send) } }
            <div aria-live="polite">
                if let Some((class, headline)) = verdict {
                    <Answer {class} takes_focus={is_prediction}>
                        <strong class="headline">{ headline }</strong>
                        { blocks(&reading.step().explanation, Some(send)) }
                        if class != "good" { <p><button onclick={send.on(Action::Lesson(LessonAction::PredictAgain))}>{ "Try again" }</button></p> }
                    </Answer>
                }
            </div>
        </>
    })
}

fn sign(tone: Tone, meaning: &'static str) -> Html {
    let (class, sign) = tone_look(tone);
    html! { <span class={classes!("sign", class)} role="img" aria-label={meaning}>{ sign }</span> }
}

/// What the engine saw, and what the author has to say to that.
fn correction(item: &Item, ruling: &Ruling) -> Html {
    html! { <small>{ for ruling.fact.iter().map(inert) }{ " " }{ words(&item.hint, None) }</small> }
}

fn prediction(
    challenge: &Challenge,
    picks: &[usize],
    rulings: &[Ruling],
    is_open: bool,
    send: &Sender,
) -> Html {
    let kind = if challenge.kind == ChallengeKind::Choose { "radio" } else { "checkbox" };
    let choice = |(index, item): (usize, &Item)| {
        let checked = picks.contains(&index);
        let (class, marking) = match rulings.get(index).map(|ruling| (checked, ruling.holds, ruling)) {
            Some((true, true, _)) => (Some("good"), sign(Tone::Good, "right")),
            Some((true, false, ruling)) => {
                (Some("bad"), html! { <>{ sign(Tone::Bad, "wrong") }{ correction(item, ruling) }</> })
            }
            Some((false, true, ruling)) => (
                Some("changed"),
                html! { <><span class="sign">{ "missed" }</span>{ correction(item, ruling) }</> },
            ),
            // A false choice that was rightly left alone gets no mark, which could be read as "true".
            Some((false, false, _)) | None => (None, Html::default()),
        };
        html! {
            <label class={classes!("choice", class)}>
                <input type={kind} name="choice" {checked} onchange={send.on(Action::Lesson(LessonAction::Pick(index)))} />
                <span>{ words(&item.label, None) }</span>
                { marking }
            </label>
        }
    };
    html! {
        <fieldset class="challenge" disabled={!is_open}>
            <legend>{ words(&challenge.prompt, None) }</legend>
            { for challenge.items.iter().enumerate().map(choice) }
            if is_open {
                <button class="primary" disabled={picks.is_empty()} onclick={send.on(Action::Lesson(LessonAction::Predict))}>{ "Run it and see" }</button>
            }
        </fieldset>
    }
}

fn task(state: &State, challenge: &Challenge, rulings: &[Ruling], send: &Sender) -> Html {
    // A hint would do the reader's thinking for them before they have tried.
    let has_tried = state.document.draft.is_some();
    html! {
        <fieldset class="challenge">
            <legend>{ words(&challenge.prompt, None) }</legend>
            for (item, ruling) in challenge.items.iter().zip(rulings) {
                <p class={classes!("goal", ruling.holds.then_some("good"))}>
                    { if ruling.holds { sign(Tone::Good, "met") } else { sign(Tone::Neutral, "not met") } }
                    <span>{ words(&item.label, None) }</span>
                    if has_tried && !ruling.holds { { correction(item, ruling) } }
                </p>
            }
            if let Some(objection) = state.objection() {
                <p class="goal bad">{ sign(Tone::Bad, "not met") }<span>{ objection }</span></p>
            }
            <button onclick={send.on(Action::Lesson(LessonAction::Solve))}>{ "Show me" }</button>
        </fieldset>
    }
}

#[derive(PartialEq, Properties)]
struct AnswerProps {
    class: &'static str,
    /// Whether to take the focus, since the button that led here is gone. After an edit, though, the reader
    /// may still be typing.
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
