//! Reading a lesson: one step per `##` heading, each with a `step` block of `key: value` lines.

use super::claim::Claim;
use super::{Challenge, ChallengeKind, Item, Lesson, Replacement, Step, StepSource, options};
use crate::link::{Level, SourceOptions};
use crate::protocol::{Operation, Settings};
use crate::session::markdown::{blocks, inline, key_of};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd};

/// A step as it is written.
#[derive(Default)]
struct Section {
    title: String,
    text: String,
    /// The `step` block.
    lines: Option<String>,
    explanation: String,
}

/// An error names the step, and the line of its block.
pub fn read(markdown: &str) -> Result<Lesson, String> {
    let (mut lesson, sections) = divide(&markdown.replace("\r\n", "\n"));
    for section in sections {
        lesson.steps.push(step(&section).map_err(|reason| format!("step “{}”: {reason}", section.title))?);
    }
    match lesson.steps.is_empty() {
        true => Err("a lesson needs a step, which starts with a `##` heading".into()),
        false => Ok(lesson),
    }
}

/// The lesson's title and files, and what stands under each `##` heading.
fn divide(markdown: &str) -> (Lesson, Vec<Section>) {
    let (mut lesson, mut sections) = (Lesson::default(), Vec::<Section>::new());
    let (mut events, mut passed) = (Parser::new(markdown).into_offset_iter(), 0);
    let add_text = |sections: &mut [Section], text: &str| {
        if let Some(section) = sections.last_mut() {
            *(if section.lines.is_none() { &mut section.text } else { &mut section.explanation }) += text;
        }
    };
    while let Some((event, range)) = events.next() {
        let label = match &event {
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) => "#",
            Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) => "##",
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label)))
                if &**label == "step" || label.starts_with("file ") =>
            {
                label
            }
            _ => continue,
        };
        add_text(&mut sections, &markdown[passed..range.start]);
        passed = range.end;
        let content = events.by_ref().map_while(|(event, _)| match event {
            Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock) => None,
            Event::Text(text) | Event::Code(text) => Some(text.into_string()),
            _ => Some(String::new()),
        });
        let content: String = content.collect();
        match (label, sections.last_mut()) {
            ("#", _) => lesson.title = content,
            ("##", _) => sections.push(Section { title: content, ..Section::default() }),
            ("step", Some(section)) => *section.lines.get_or_insert_default() += &content,
            ("step", None) => {}
            _ => lesson.files.push((label["file ".len()..].trim().into(), content)),
        }
    }
    add_text(&mut sections, &markdown[passed..]);
    (lesson, sections)
}

fn step(Section { title, text, lines, explanation }: &Section) -> Result<Step, String> {
    let lines = lines.as_ref().ok_or("it has no `step` block")?;
    let mut step = Step {
        title: title.clone(),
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
    let challenge =
        |kind| Some(Challenge { kind, prompt: inline(value), items: Vec::new(), wrong: Vec::new() });
    match (key, step.challenge.as_mut()) {
        ("input", _) => step.input = value.into(),
        ("source" | "beside", _) => step.source = Some(source(value, key == "beside")),
        ("second", _) => (step.second, step.settings.operation) = (Some(value.into()), Operation::Compare),
        ("other", _) => step.others.push(value.into()),
        ("task", None) if value == "Diagnose" => step.settings.operation = Operation::Diagnose,
        ("options", None) => step.settings = settings(value, &step.settings)?,
        ("tab", _) => step.tab = value.into(),
        ("figure", _) => step.figure = value.into(),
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
        (_, Some(challenge)) => add_to_challenge(challenge, &step.settings, key, value)?,
        _ => return Err(format!("`{key}` does not belong here")),
    }
    Ok(())
}

fn add_to_challenge(
    challenge: &mut Challenge,
    start: &Settings,
    key: &str,
    value: &str,
) -> Result<(), String> {
    let is_prediction = challenge.kind.is_prediction();
    match (key, &mut challenge.kind, challenge.items.last_mut()) {
        ("yes" | "no" | "goal", ..) if is_prediction == (key != "goal") => {
            let (label, claim) = value.split_once(" => ").ok_or("expected `=>`")?;
            let (label, claim) = (inline(label), checked(claim, start)?);
            challenge.items.push(Item { label, claim, expected: key != "no", hint: Vec::new() });
        }
        ("hint", _, Some(item)) => item.hint = inline(value),
        ("solution", ChallengeKind::Edit(replacements), _) => replacements.push(replacement(value)?),
        ("solution", ChallengeKind::Switch(solution), _) => *solution = settings(value, solution)?,
        ("wrong", ..) if !is_prediction => challenge.wrong.push(match value.starts_with("--") {
            true => (Vec::new(), settings(value, start)?),
            false => (value.split(" && ").map(replacement).collect::<Result<_, _>>()?, start.clone()),
        }),
        _ => return Err(format!("`{key}` does not belong here")),
    }
    Ok(())
}

/// `mix.c -O1 -fno-inline`
fn source(value: &str, is_detached: bool) -> StepSource {
    let mut words = value.split_whitespace().peekable();
    let name = words.next().unwrap_or_default().into();
    let level = Level::ALL.into_iter().find(|level| words.next_if_eq(&level.flag()).is_some());
    let options =
        SourceOptions { name, level: level.unwrap_or_default(), flags: words.collect::<Vec<_>>().join(" ") };
    StepSource { options, is_detached }
}

/// `OLD => NEW`, or `OLD =>` to delete.
fn replacement(value: &str) -> Result<Replacement, String> {
    let (old, new) = value.split_once(" =>").ok_or("expected `=>`")?;
    Ok((old.replace("\\n", "\n"), new.strip_prefix(' ').unwrap_or(new).replace("\\n", "\n")))
}

fn settings(options: &str, base: &Settings) -> Result<Settings, String> {
    Ok(options::apply(options, base)?.remove(0))
}

fn checked(claim: &str, settings: &Settings) -> Result<String, String> {
    Claim::parse(claim, settings).map(|_| claim.into())
}
