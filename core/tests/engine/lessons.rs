//! Every lesson in `static/lessons` goes through a session, which checks each claim it makes.

use crate::support::path;
use clonescope::lesson::{self, ChallengeKind, Step};
use clonescope::link::View;
use clonescope::markdown::{Block, Inline};
use clonescope::protocol::*;
use clonescope::run::Session;
use std::collections::BTreeSet;

fn file(name: &str) -> String {
    std::fs::read_to_string(path("../static/lessons").join(name)).unwrap_or_else(|_| panic!("no {name}"))
}

fn entries() -> Vec<serde_json::Value> {
    let index: Vec<serde_json::Value> = serde_json::from_str(&file("index.json")).unwrap();
    index.iter().flat_map(|part| part["lessons"].as_array().unwrap().clone()).collect()
}

fn slugs() -> Vec<String> {
    entries().iter().map(|entry| entry["slug"].as_str().unwrap().into()).collect()
}

fn opening(step: &Step) -> View {
    step.view(&step.files().map(|name| (name.clone(), file(name))).collect::<Vec<_>>()).unwrap()
}

/// Each step, with a name for messages and what it opens with.
pub fn steps() -> Vec<(String, Step, View)> {
    let of_lesson = |slug: String| {
        let lesson =
            lesson::read(&file(&format!("{slug}.md"))).unwrap_or_else(|error| panic!("{slug}: {error}"));
        lesson
            .steps
            .into_iter()
            .zip(1..)
            .map(move |(step, number)| (format!("{slug}/{number}"), step.clone(), opening(&step)))
    };
    slugs().into_iter().flat_map(of_lesson).collect()
}

pub fn open(view: &View) -> (Session, Run) {
    let mut session = Session::default();
    let others = view
        .others
        .iter()
        .map(|other| NamedText { name: other.name.clone(), text: other.text.clone().into() });
    session.answer(Request::Others(others.collect()));
    let [input, second] = [&view.input, &view.second].map(|text| Some(text.clone().into()));
    let job = Job { input, second, settings: view.settings.clone() };
    let Report::Run(run) = session.answer(Request::Run(job)) else { unreachable!() };
    (session, *run)
}

/// What the engine says while the reader has this input.
fn judge(opening: &View, input: &str, exam: Exam) -> Judgement {
    let (mut session, _) =
        open(&View { input: input.into(), settings: exam.settings.clone(), ..opening.clone() });
    let Report::Lesson(judgement) = session.answer(Request::Lesson(exam.into())) else { unreachable!() };
    judgement
}

/// As the page decides it.
fn is_solved(step: &Step, opening: &View, (input, settings): &(String, Settings)) -> bool {
    step.objection(settings, *input != opening.input).is_none()
        && judge(opening, input, step.exam(opening, settings)).rulings.iter().all(|ruling| ruling.holds)
}

/// Fails with all the complaints at once, since an author wants to see them together.
fn for_each_step(check: impl Fn(&Step, &View) -> Vec<String>) {
    let complain = |(name, step, opening): (String, Step, View)| {
        check(&step, &opening).into_iter().map(move |complaint| format!("{name}: {complaint}"))
    };
    let complaints: Vec<_> = steps().into_iter().flat_map(complain).collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[test]
fn claims_and_expected_answers_hold() {
    for_each_step(|step, opening| {
        let items = step.challenge.iter().flat_map(|challenge| &challenge.items);
        let (solved, settings) = step.solution(&opening.input);
        let answers = judge(opening, &solved, step.exam(opening, &settings)).rulings;
        let exam = Exam { claims: step.claims.clone(), ..step.exam(opening, &step.settings) };
        let claims =
            step.claims.iter().map(|claim| (claim, true)).zip(judge(opening, &opening.input, exam).rulings);
        let all = items.map(|item| (&item.claim, item.expected)).zip(answers).chain(claims);
        all.filter(|((_, expected), ruling)| ruling.holds != *expected)
            .map(|((claim, expected), ruling)| {
                format!("“{claim}” is not {expected}. {}", plain(&ruling.fact))
            })
            .collect()
    });
}

#[test]
fn a_task_takes_its_solution_and_no_wrong_one() {
    for_each_step(|step, opening| {
        if step.challenge.as_ref().is_none_or(|challenge| challenge.kind.is_prediction()) {
            return Vec::new();
        }
        let wrong = step.wrong_solutions(&opening.input);
        let mut complaints = Vec::new();
        complaints.extend(wrong.is_empty().then(|| "it has no wrong solution".into()));
        complaints.extend(
            (!is_solved(step, opening, &step.solution(&opening.input))).then(|| "its solution fails".into()),
        );
        for (attempt, number) in wrong.iter().zip(1..) {
            let is_idle = (&attempt.0, &attempt.1) == (&opening.input, &step.settings);
            complaints.extend(is_idle.then(|| format!("wrong solution {number} changes nothing")));
            complaints.extend(
                is_solved(step, opening, attempt).then(|| format!("wrong solution {number} is taken")),
            );
        }
        complaints
    });
}

#[test]
fn challenges_take_thought() {
    for_each_step(|step, opening| {
        let Some(challenge) = &step.challenge else {
            return step.claims.is_empty().then(|| "nothing is claimed".into()).into_iter().collect();
        };
        let rulings = judge(opening, &opening.input, step.exam(opening, &step.settings)).rulings;
        let holding = rulings.iter().filter(|ruling| ruling.holds).count();
        let complaint = match challenge.kind {
            ChallengeKind::Choose if holding != 1 => "exactly one choice must hold",
            ChallengeKind::Tick if holding == 0 => "some choice must hold",
            _ if holding == rulings.len() => "everything holds from the start",
            _ if step.explanation.is_empty() => "the answer is not explained",
            _ if challenge.items.iter().any(|item| item.hint.is_empty()) => "a choice or goal has no hint",
            _ => return Vec::new(),
        };
        vec![complaint.into()]
    });
}

#[test]
fn what_a_step_points_at_is_there() {
    let slugs = slugs();
    for_each_step(|step, opening| {
        let (mut session, run) = open(opening);
        let mut missing = Vec::new();
        missing.extend(run.outcome.is_none().then(|| run.verdict.headline.clone()));
        if step.settings.operation != Operation::Diagnose {
            missing.extend(run.diagnostics.iter().map(|diagnostic| diagnostic.message.clone()));
        }

        let mut keys: Vec<_> = step.nodes.iter().collect();
        let words = step.text.iter().chain(&step.explanation).flat_map(|block| match block {
            Block::Heading(words) | Block::Paragraph(words) => words.iter().collect(),
            Block::List { items, .. } => items.iter().flatten().collect(),
            Block::Code(_) => Vec::new(),
        });
        for word in words {
            match word {
                Inline::Span(Span::Node { key, .. }) => keys.push(key),
                Inline::Lesson { slug, .. } if !slugs.contains(slug) => {
                    missing.push(format!("no lesson {slug}"))
                }
                _ => {}
            }
        }
        for key in keys {
            if session.answer(Request::Select(Target::Node(key.clone()))) == Report::Select(None) {
                missing.push(format!("no node {key}"));
            }
        }
        for mark in &step.marks {
            let exam = Exam { settings: step.settings.clone(), marks: vec![mark.clone()], ..Exam::default() };
            let lines = judge(opening, &opening.input, exam).lines;
            missing.extend(lines.concat().is_empty().then(|| format!("no line has {mark}")));
        }
        missing
    });
}

#[test]
fn every_file_is_used() {
    let inputs = steps().into_iter().flat_map(|(_, step, _)| step.files().cloned().collect::<Vec<_>>());
    let lessons = slugs().into_iter().map(|slug| format!("{slug}.md"));
    let used: BTreeSet<String> = inputs.chain(lessons).chain(["index.json".into()]).collect();
    let folder = std::fs::read_dir(path("../static/lessons")).unwrap();
    assert_eq!(used, folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect());
}

/// Each cause has a file in `causes`, which other tests hold to be its example.
#[test]
fn every_cause_has_a_lesson() {
    let entries = entries();
    let taught = entries.iter().flat_map(|entry| entry["causes"].as_array().into_iter().flatten());
    let taught: BTreeSet<_> = taught.map(|cause| cause.as_str().unwrap().to_string()).collect();
    let examples = std::fs::read_dir(path("causes")).unwrap().map(|entry| entry.unwrap().path());
    let examples = examples.filter(|example| example.extension().is_some_and(|ending| ending == "ll"));
    assert_eq!(
        taught,
        examples.map(|example| example.file_prefix().unwrap().to_str().unwrap().into()).collect()
    );
}

fn step_of(lines: &str) -> Result<Step, String> {
    lesson::read(&format!("## Title\n\n```step\ninput: area.ll\n{lines}\n```\n"))
        .map(|mut lesson| lesson.steps.remove(0))
}

/// The ruling on the one choice or goal that the lines give, while the reader has this input and LLVM 6.
fn rule(input: &str, lines: &str) -> (bool, String) {
    let step = step_of(&format!("options: --llvm 6\n{lines}")).unwrap();
    let ruling = judge(&opening(&step), input, step.exam(&opening(&step), &step.settings)).rulings.remove(0);
    (ruling.holds, plain(&ruling.fact))
}

fn goal(input: &str, claim: &str) -> (bool, String) {
    rule(input, &format!("edit: Well?\ngoal: It => {claim}"))
}

#[test]
fn the_judge_follows_the_run_and_not_the_lesson() {
    let area = file("area.ll");
    assert_eq!(goal(&area, "!4 is shared"), (false, "!4 is duplicated.".into()));
    assert_eq!(goal(&area, "[--llvm 7-13] !4 is shared"), (false, "LLVM 13: !4 is copied.".into()));
    assert!(goal(&area.replace("%side, !dbg !3", "%side"), "!4 is shared").0);
}

#[test]
fn a_prediction_is_about_the_steps_own_input() {
    assert!(rule(&format!("x{}", file("area.ll")), "tick: Well?\nyes: It => !4 is duplicated").0);
}

#[test]
fn no_denial_holds_of_what_is_not_there() {
    assert_eq!(goal(&file("area.ll"), "not !99 is copied"), (false, "The input has no !99.".into()));
    assert!(!goal(&file("area.ll"), "not test passes").0);
    assert!(!goal("define", "not verdict is good").0);
}

#[test]
fn the_spotlight_is_on_every_version_of_a_node() {
    let step = step_of("options: --llvm 6\nshow: !4").unwrap();
    let opening = opening(&step);
    let lines = judge(&opening, &opening.input, step.exam(&opening, &step.settings)).lines;
    assert_eq!(lines.map(|lines| BTreeSet::from_iter(lines).len()), [1, 2]);
    let query = GraphQuery { spotlight: step.nodes.clone(), ..GraphQuery::default() };
    let Report::Graph(graph) = open(&opening).0.answer(Request::Graph(query)) else { unreachable!() };
    let spotlit = graph.boxes.iter().filter(|shown| shown.spotlit).map(|shown| &*shown.detail);
    assert_eq!(spotlit.collect::<Vec<_>>(), ["area", "area"]);
}

#[test]
fn a_mistake_in_a_lesson_is_told_with_its_place() {
    let error = |lines| step_of(lines).unwrap_err();
    assert_eq!(error("shw: !4"), "step “Title”: `shw` does not belong here, in the line “shw: !4”");
    assert!(error("claim: !4 is cloned").contains("`cloned` is none of shared, copied"));
    assert!(error("options: --llvm 9-5").contains("from the older to the newer"));
    assert!(error("edit: Do.\nyes: It => 0 copied").contains("`yes` does not belong"));
    assert!(error("choose: Which?").contains("no choice or goal"));
    assert!(lesson::read("No heading.").is_err());
}
