//! The words for where a variable has a value, and for each step of its history.

use super::Compared;
use crate::analysis::variables::{PassChange, Presence, VariableHistory};
use crate::present::data::{Coverage, LineRun, Prose, Span, ValueState, counted, plain, prose};
use crate::present::names::shortened;
use crate::present::wording::{code, listed, sentence, text};

/// "Variables with a value somewhere: 3 of 3 → 2 of 3. Lines in scope with a value: 9 of 9 (100%) → 4 of 6 (66%)."
pub(crate) fn coverage_line(before: Option<Coverage>, after: Coverage) -> String {
    let both = |part: fn(Coverage) -> String| {
        before.into_iter().chain([after]).map(part).collect::<Vec<_>>().join(" → ")
    };
    let variables = both(|side| format!("{} of {}", side.variables_with_value, side.variables));
    let lines =
        both(|Coverage { lines, lines_with_value, .. }| match (100 * lines_with_value).checked_div(lines) {
            Some(share) => format!("{lines_with_value} of {lines} ({share}%)"),
            None => "none".into(),
        });
    format!("Variables with a value somewhere: {variables}. Lines in scope with a value: {lines}.")
}

/// "line 5", or "lines 4–6 and 9"
pub(crate) fn line_list<'a>(runs: impl IntoIterator<Item = &'a LineRun>) -> String {
    let runs: Vec<_> = runs.into_iter().collect();
    let each = runs.iter().map(|run| {
        text(if run.count == 1 { run.first.to_string() } else { format!("{}–{}", run.first, run.last) })
    });
    format!(
        "{} {}",
        if matches!(runs[..], [LineRun { count: 1, .. }]) { "line" } else { "lines" },
        plain(&listed(each))
    )
}

/// For a cell of the table.
pub(super) fn summary(presence: &Presence) -> String {
    match (presence.state, presence.line_counts()) {
        (ValueState::All, _) if presence.in_slot => "stack slot".into(),
        (ValueState::All, _) => "all".into(),
        (ValueState::Part, [with_value, lines]) if with_value < lines => {
            format!("{with_value} of {lines} lines")
        }
        (ValueState::Part, _) => "in part".into(),
        _ => "none".into(),
    }
}

pub(super) fn step_summary(step: &PassChange) -> String {
    if step.is_end { "code gone".into() } else { summary(&step.presence) }
}

/// The summary, with what is lacking: "1 of 2 lines: none at line 5".
pub(super) fn details(presence: &Presence) -> String {
    let at = |state, what| {
        let mut runs = presence.lines.iter().filter(|run| run.state == state).peekable();
        runs.peek().is_some().then(|| format!("{what} at {}", line_list(runs)))
    };
    let part = || {
        if presence.lacks_bits {
            Some("only some of its bits".into())
        } else {
            at(ValueState::Part, "in part")
        }
    };
    match presence.state {
        ValueState::Part => {
            let none = at(ValueState::None, "none").map(|none| format!("{}: {none}", summary(presence)));
            none.into_iter().chain(part()).collect::<Vec<_>>().join("; ")
        }
        _ => summary(presence),
    }
}

pub(super) fn name(row: &VariableHistory) -> &str {
    if row.declaration.name.is_empty() { "(unnamed)" } else { &row.declaration.name }
}

pub(super) fn pass_name(step: &PassChange) -> &str {
    if step.blame.index.is_none() { "start" } else { &step.blame.pass }
}

pub(super) fn without_attachments(instruction: &str) -> &str {
    instruction.split_once(", !").map_or(instruction, |(code, _)| code)
}

/// "the `add` %11"
fn in_short(instruction: &str) -> Prose {
    let (name, rest) = instruction.split_once(" = ").unwrap_or_default();
    let opcode = rest.split(' ').find(|word| !word.ends_with("tail")).unwrap_or_default();
    prose("the {} {}", [code(opcode), code(shortened(name))])
}

/// Each step with its sentence.
pub(super) fn sentences(row: &VariableHistory) -> impl Iterator<Item = (&PassChange, Prose)> {
    row.steps
        .iter()
        .enumerate()
        .map(|(index, step)| (&**step, tell(step, index.checked_sub(1).map(|last| &*row.steps[last]))))
}

fn tell(step: &PassChange, last: Option<&PassChange>) -> Prose {
    let (taken, now) = (&step.taken, &step.presence);
    if step.blame.index.is_none() {
        return text(format!("At the start it has {}.", holding(now)));
    }
    let pass = &*step.blame.pass;
    let pass = if pass.is_empty() {
        text("the change")
    } else if pass.contains(' ') {
        text(pass)
    } else {
        Span::Strong(pass.into()).into()
    };
    let mut deeds = Vec::new();
    deeds.extend(step.inlined_into.iter().map(|caller| prose("inlined it into {}", [code(&**caller)])));
    if last.is_some_and(|last| last.presence.in_slot) && !now.in_slot && now.state != ValueState::None {
        deeds.push(text("moved it out of its stack slot"));
    }
    if !step.deleted.is_empty() {
        deeds.push(prose("deleted {}", [listed(step.deleted.iter().map(|inst| in_short(inst)))]));
    }
    deeds.extend(match step {
        PassChange { is_end: true, .. } => Some(text("removed all the code of its function")),
        _ if taken.instance && now.state != ValueState::None => {
            Some(text("left one of its inlined copies no value"))
        }
        _ if taken.is_loss() && now.state == ValueState::None => Some(text("left it no value at any line")),
        _ if !taken.lines.is_empty() => {
            Some(text(format!("left it no value at {}", line_list(&taken.lines))))
        }
        _ if taken.bits => Some(text("left some of its bits no value")),
        _ if !taken.weakened.is_empty() => {
            Some(text(format!("left it a value only in part at {}", line_list(&taken.weakened))))
        }
        _ => None,
    });
    match deeds.pop() {
        None => prose("After {}, it has {}.", [pass, text(holding(now))]),
        Some(only) if deeds.is_empty() => sentence(prose("{} {}", [pass, only])),
        Some(final_deed) => {
            sentence(prose("{} {}, and {}", [pass, deeds.join(&Span::Text(", ".into())), final_deed]))
        }
    }
}

/// The words that follow "it has" in a sentence.
fn holding(presence: &Presence) -> String {
    match (presence.state, presence.line_counts()) {
        (ValueState::None, _) => "no value at any line".into(),
        (ValueState::All, _) if presence.in_slot => "its value in a stack slot".into(),
        (_, [_, 0]) => "a value, but no line with code comes after that".into(),
        (ValueState::All, _) => "a value at every line".into(),
        (_, [with_value, lines]) if with_value < lines => {
            format!("a value at {with_value} of its {} with code", counted(lines, "line"))
        }
        _ => "a value at every line, but only in part".into(),
    }
}

pub(super) fn remark(row: &VariableHistory, of: Compared) -> Prose {
    let Some(now) = &row.now else {
        return text("No code of its function is left here, so a debugger never has it in scope.");
    };
    let opening = if of == Compared::Log { "At the end of the log it has" } else { "It has" };
    let ending = match now.state {
        ValueState::None => "A debugger shows it as optimized out, or not at all.",
        _ => "If no IR pass follows, any further loss is the back end's.",
    };
    let change = sentences(row).find(|(step, _)| of == Compared::Pair && step.taken.is_loss());
    let change = change.map(|(_, sentence)| [sentence, text(" ")].concat());
    [change.unwrap_or_default(), text(format!("{opening} {}. {ending}", holding(now)))].concat()
}
