//! Reading a lesson: one step per `##` heading, each with a `step` block of `key: value` lines.

use super::claim::Claim;
use super::markdown::{blocks, inline};
use super::{Challenge, ChallengeKind, Item, Step, key_of, options};
use crate::protocol::{Operation, Settings};

/// An error names the step, and the line of its block.
pub fn read(markdown: &str) -> Result<Vec<Step>, String> {
    let markdown = format!("\n{}", markdown.replace("\r\n", "\n"));
    let read_named = |section: &str| {
        let (title, body) = section.split_once('\n').unwrap_or((section, ""));
        step(title, body).map_err(|reason| format!("step “{title}”: {reason}"))
    };
    let steps: Vec<Step> = markdown.split("\n## ").skip(1).map(read_named).collect::<Result<_, _>>()?;
    match steps.is_empty() {
        true => Err("a lesson needs a step, which starts with a `##` heading".into()),
        false => Ok(steps),
    }
}

fn step(title: &str, body: &str) -> Result<Step, String> {
    let (text, rest) = body.split_once("```step\n").ok_or("it has no `step` block")?;
    let (lines, explanation) = rest.split_once("```").ok_or("its `step` block is not closed")?;
    let mut step = Step {
        title: title.trim().into(),
        text: blocks(text),
        explanation: blocks(explanation),
        ..Step::default()
    };
    for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
        add_line(&mut step, line).map_err(|reason| format!("{reason}, in the line “{line}”"))?;
    }
    match &step.challenge {
        _ if step.input.is_empty() => Err("it has no `input`".into()),
        Some(challenge) if challenge.items.is_empty() => Err("its challenge has no choice or goal".into()),
        _ => Ok(step),
    }
}

/// `show: !3 !4`
fn add_line(step: &mut Step, line: &str) -> Result<(), String> {
    let (key, value) = line.split_once(": ").ok_or("expected `key: value`")?;
    let challenge = |kind| Some(Challenge { kind, prompt: inline(value), items: Vec::new() });
    let pair = || value.split_once(" => ").ok_or("expected `=>`");
    let settings = |base: &Settings| options::apply(value, base).map(|mut all| all.remove(0));
    match (key, step.challenge.as_mut()) {
        ("input", _) => step.input = value.into(),
        ("second", _) => (step.second, step.settings.operation) = (Some(value.into()), Operation::Compare),
        ("options", None) => step.settings = settings(&step.settings)?,
        ("tab", _) => step.tab = value.into(),
        ("show", _) => {
            let keys = value.split_whitespace().map(key_of).collect::<Option<_>>();
            step.nodes = keys.ok_or("expected names such as `!4` or `@area`")?;
        }
        ("mark", _) => step.marks.push(value.into()),
        ("claim", _) => step.claims.push(checked(value, &step.settings)?),
        ("choose", None) => step.challenge = challenge(ChallengeKind::Choose),
        ("tick", None) => step.challenge = challenge(ChallengeKind::Tick),
        ("edit", None) => step.challenge = challenge(ChallengeKind::Edit(Vec::new())),
        ("switch", None) => step.challenge = challenge(ChallengeKind::Switch(step.settings.clone())),
        ("yes" | "no" | "goal", Some(challenge)) if challenge.kind.is_prediction() == (key != "goal") => {
            let (label, claim) = pair()?;
            let claim = checked(claim, &step.settings)?;
            challenge.items.push(Item { label: inline(label), claim, expected: key != "no" });
        }
        ("solution", Some(Challenge { kind: ChallengeKind::Edit(replacements), .. })) => {
            let (old, new) = pair()?;
            replacements.push((old.replace("\\n", "\n"), new.replace("\\n", "\n")));
        }
        ("solution", Some(Challenge { kind: ChallengeKind::Switch(solution), .. })) => {
            *solution = settings(solution)?;
        }
        _ => return Err(format!("`{key}` does not belong here")),
    }
    Ok(())
}

fn checked(claim: &str, settings: &Settings) -> Result<String, String> {
    Claim::parse(claim, settings).map(|_| claim.into())
}
