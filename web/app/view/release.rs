//! The choice of release: the strip with each release's verdict, the list of releases and the fixes menu.

use super::menu::{Menu, switch};
use super::prose::message;
use super::{Select, Sender, tone_look};
use crate::state::{Action, State};
use clonescope::protocol::{FixChoice, ReleaseGroup, Settings};
use clonescope::transform::release::Release;
use yew::prelude::*;

pub fn release(state: &State, send: &Sender) -> Html {
    let settings = &state.document.settings;
    let shipped = state.with_release(settings.llvm);
    let onchoose = send.with(move |index: usize| {
        Action::Configure(Settings { llvm: Release::OLDEST.major() + index as u8, ..shipped.clone() })
    });
    let chosen = usize::from(settings.llvm.saturating_sub(Release::OLDEST.major()));
    html! {
        <>
            <span class="hint">{ "LLVM" }</span>
            <Select label="Release" options={Release::all().map(|llvm| llvm.to_string()).collect::<Vec<_>>()} {chosen} {onchoose} />
            { fixes(state, send) }
        </>
    }
}

/// The verdicts of all releases. Neighbouring releases that agree share one segment.
pub fn strip(state: &State, send: &Sender) -> Option<Html> {
    let groups = &state.answers.survey.releases;
    (!groups.is_empty() && state.follows_release()).then(|| html! {
        <div class={classes!("strip", state.is_dimmed().then_some("dimmed"))} role="group" aria-label="Releases that agree">
            { for groups.iter().map(|group| strip_button(state, group, send)) }
        </div>
    })
}

fn strip_button(state: &State, group: &ReleaseGroup, send: &Sender) -> Html {
    let ReleaseGroup { first, last, .. } = *group;
    let llvm = state.document.settings.llvm.clamp(first, last);
    let shipped = state.with_release(llvm);
    let (tone, sign) = tone_look(group.tone);
    let range = if first == last { first.to_string() } else { format!("{first}–{last}") };
    html! {
        <button title={group.headline.clone()} aria-pressed={(shipped == state.document.settings).to_string()} onclick={send.on(Action::Configure(shipped))}>
            { range }{ " " }<span class={classes!("sign", tone)}>{ sign }</span>
        </button>
    }
}

fn fixes(state: &State, send: &Sender) -> Html {
    let settings = &state.document.settings;
    let label = match settings.with.len()
        + settings.without.len()
        + usize::from(settings.odr != state.task().has_odr())
    {
        0 => "Fixes".into(),
        switched => format!("Fixes ({switched} switched)"),
    };
    let odr = Action::Configure(Settings { odr: !settings.odr, ..settings.clone() });
    html! {
        <Menu id="fixes" {label}>
            <p class="hint">{ "A release is a set of fixes. Switch one to see what it changes." }</p>
            { for state.answers.run.iter().flat_map(|run| &run.choices.fixes).map(|fix| fix_switch(state, fix, send)) }
            <hr />
            { switch("ODR type uniquing".into(), message("On in `opt`, and off in a new context."), settings.odr, send.on(odr)) }
        </Menu>
    }
}

fn fix_switch(state: &State, fix: &FixChoice, send: &Sender) -> Html {
    let Settings { with, without, .. } = &state.document.settings;
    let on = with.contains(&fix.name) || fix.standard && !without.contains(&fix.name);
    let since = fix.since.map_or("never released".into(), |llvm| format!("LLVM {llvm}"));
    let title = html! { <><code>{ &fix.name }</code>{ " " }<span class="hint">{ since }</span></> };
    let about = html! {
        <>
            { message(&fix.summary) }
            if let Some(moot) = fix.moot.as_ref().filter(|_| on != fix.standard) {
                <strong>{ " " }{ message(moot) }</strong>
            }
        </>
    };
    switch(
        title,
        about,
        on,
        send.on(Action::Configure(state.with_fixes(std::slice::from_ref(&fix.name), !on))),
    )
}
