//! Every lesson in `static/lessons` goes through a session, which checks each claim it makes.

use crate::support::path;
use clonescope::lesson::{self, Block, ChallengeKind, Step};
use clonescope::protocol::*;
use clonescope::run::Session;
use std::collections::BTreeSet;

fn file(name: &str) -> String {
    std::fs::read_to_string(path("../static/lessons").join(name)).unwrap_or_else(|_| panic!("no {name}"))
}

fn slugs() -> Vec<String> {
    let index: Vec<serde_json::Value> = serde_json::from_str(&file("index.json")).unwrap();
    let entries = index.iter().flat_map(|part| part["lessons"].as_array().unwrap());
    entries.map(|entry| entry["slug"].as_str().unwrap().into()).collect()
}

/// Each step, with a name for messages.
fn steps() -> Vec<(String, Step)> {
    let of_lesson = |slug: String| {
        let steps =
            lesson::read(&file(&format!("{slug}.md"))).unwrap_or_else(|error| panic!("{slug}: {error}"));
        steps.into_iter().zip(1..).map(move |(step, number)| (format!("{slug}/{number}"), step))
    };
    slugs().into_iter().flat_map(of_lesson).collect()
}

fn open(step: &Step, input: &str, settings: &Settings) -> (Session, Run) {
    let mut session = Session::default();
    let second = step.second.as_deref().map(|name| file(name).into());
    let job = Job { input: Some(input.into()), second, settings: settings.clone() };
    let Report::Run(run) = session.answer(Request::Run(job)) else { unreachable!() };
    (session, *run)
}

fn judge(step: &Step, input: &str, exam: Exam) -> Judgement {
    let (mut session, _) = open(step, input, &exam.settings);
    let Report::Lesson(judgement) = session.answer(Request::Lesson(exam.into())) else { unreachable!() };
    judgement
}

/// Fails with all the complaints at once, since an author wants to see them together.
fn for_each_step(check: impl Fn(&Step, &str) -> Vec<String>) {
    let complain = |(name, step): (String, Step)| {
        check(&step, &file(&step.input)).into_iter().map(move |complaint| format!("{name}: {complaint}"))
    };
    let complaints: Vec<_> = steps().into_iter().flat_map(complain).collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[test]
fn claims_and_expected_answers_hold() {
    for_each_step(|step, input| {
        let items = step.challenge.iter().flat_map(|challenge| &challenge.items);
        let (solved, settings) = step.solution(input);
        let answers = judge(step, &solved, step.exam(&settings)).rulings;
        let exam = Exam { settings: step.settings.clone(), claims: step.claims.clone(), ..Exam::default() };
        let claims = step.claims.iter().map(|claim| (claim, true)).zip(judge(step, input, exam).rulings);
        let all = items.map(|item| (&item.claim, item.expected)).zip(answers).chain(claims);
        all.filter(|((_, expected), ruling)| ruling.holds != *expected)
            .map(|((claim, expected), ruling)| {
                format!("“{claim}” is not {expected}. {}", plain(&ruling.fact))
            })
            .collect()
    });
}

#[test]
fn challenges_take_thought() {
    for_each_step(|step, input| {
        let Some(challenge) = &step.challenge else {
            return step.claims.is_empty().then(|| "nothing is claimed".into()).into_iter().collect();
        };
        let rulings = judge(step, input, step.exam(&step.settings)).rulings;
        let holding = rulings.iter().filter(|ruling| ruling.holds).count();
        let complaint = match challenge.kind {
            ChallengeKind::Choose if holding != 1 => "exactly one choice must hold",
            ChallengeKind::Tick if holding == 0 => "some choice must hold",
            _ if holding == rulings.len() => "everything holds from the start",
            _ if step.explanation.is_empty() => "the answer is not explained",
            _ => return Vec::new(),
        };
        vec![complaint.into()]
    });
}

#[test]
fn what_a_step_points_at_is_there() {
    let slugs = slugs();
    for_each_step(|step, input| {
        let (mut session, run) = open(step, input, &step.settings);
        let mut missing = Vec::new();
        missing.extend(run.outcome.is_none().then(|| run.verdict.headline.clone()));
        missing.extend(run.diagnostics.iter().map(|diagnostic| diagnostic.message.clone()));

        let mut spans: Vec<&Span> = Vec::new();
        for block in step.text.iter().chain(&step.explanation) {
            match block {
                Block::Paragraph(prose) => spans.extend(prose),
                Block::List(items) => spans.extend(items.iter().flatten()),
                Block::Lesson { slug, .. } if !slugs.contains(slug) => {
                    missing.push(format!("no lesson {slug}"))
                }
                Block::Lesson { .. } | Block::Code(_) => {}
            }
        }
        let mentioned = spans.into_iter().filter_map(|span| match span {
            Span::Node { key, .. } => Some(key),
            _ => None,
        });
        for key in mentioned.chain(&step.nodes) {
            if session.answer(Request::Select(Target::Node(key.clone()))) == Report::Select(None) {
                missing.push(format!("no node {key}"));
            }
        }
        for mark in &step.marks {
            let exam = Exam { settings: step.settings.clone(), marks: vec![mark.clone()], ..Exam::default() };
            missing.extend(
                judge(step, input, exam).lines.concat().is_empty().then(|| format!("no line has {mark}")),
            );
        }
        missing
    });
}

#[test]
fn every_file_is_used() {
    let inputs = steps().into_iter().flat_map(|(_, step)| step.second.into_iter().chain([step.input]));
    let lessons = slugs().into_iter().map(|slug| format!("{slug}.md"));
    let used: BTreeSet<String> = inputs.chain(lessons).chain(["index.json".into()]).collect();
    let folder = std::fs::read_dir(path("../static/lessons")).unwrap();
    assert_eq!(used, folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect());
}

fn step_of(lines: &str) -> Result<Step, String> {
    lesson::read(&format!("## Title\n\n```step\ninput: area.ll\n{lines}\n```\n"))
        .map(|mut steps| steps.remove(0))
}

fn rule(input: &str, claim: &str) -> (bool, String) {
    let step = step_of(&format!("options: --llvm 6\ntick: Well?\nyes: It => {claim}")).unwrap();
    let ruling = judge(&step, input, step.exam(&step.settings)).rulings.remove(0);
    (ruling.holds, plain(&ruling.fact))
}

#[test]
fn the_judge_follows_the_run_and_not_the_lesson() {
    let area = file("area.ll");
    assert_eq!(rule(&area, "!4 is shared"), (false, "!4 is duplicated.".into()));
    assert_eq!(rule(&area, "[--llvm 7-13] !4 is shared"), (false, "LLVM 13: !4 is copied.".into()));
    assert!(rule(&area.replace("%side, !dbg !3", "%side"), "!4 is shared").0);
}

#[test]
fn no_denial_holds_of_what_is_not_there() {
    assert_eq!(rule(&file("area.ll"), "not !99 is copied"), (false, "The input has no !99.".into()));
    assert!(!rule(&file("area.ll"), "not test passes").0);
    assert!(!rule("define", "not verdict is good").0);
}

#[test]
fn a_later_release_cannot_do_an_edit() {
    let step = step_of("options: --llvm 6\nedit: Mend it.\ngoal: Mended => 0 duplicated").unwrap();
    assert!(!judge(&step, &file("area.ll"), step.exam(&Settings::default())).rulings[0].holds);
}

#[test]
fn the_spotlight_is_on_every_version_of_a_node() {
    let step = step_of("options: --llvm 6\nshow: !4").unwrap();
    let lines = judge(&step, &file("area.ll"), step.exam(&step.settings)).lines;
    assert_eq!(lines.map(|lines| BTreeSet::from_iter(lines).len()), [1, 2]);
    let query = GraphQuery { spotlight: step.nodes.clone(), ..GraphQuery::default() };
    let (mut session, _) = open(&step, &file("area.ll"), &step.settings);
    let Report::Graph(graph) = session.answer(Request::Graph(query)) else { unreachable!() };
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
