//! Pass logs as compilers really write them. Those in `tests/logs` are from LLVM 7 and 22 and rustc.

use clonescope::protocol::{Job, Operation, PassEffect, Report, Request, Run, Settings, Survey, Tone, plain};
use clonescope::run::Session;

use crate::support::{clonescope, path, snapshot, transcript};

fn log(name: &str) -> String {
    std::fs::read_to_string(path(&format!("{name}.log"))).unwrap()
}

fn listed(log: &str) -> String {
    transcript(&clonescope(&["diff", "--log", "-", "--all"], log))
}

/// What the page gets for one pass, and for the whole log.
fn opened(log: &str, pass: u32) -> (Run, Survey) {
    let mut session = Session::default();
    let settings = Settings { operation: Operation::PassLog { pass }, ..Settings::default() };
    let job = Job { input: Some(log.into()), second: None, settings };
    let Report::Run(run) = session.answer(Request::Run(job)) else { unreachable!() };
    loop {
        match session.answer(Request::Survey) {
            Report::Survey(survey) if survey.done => return (*run, survey),
            _ => {}
        }
    }
}

#[test]
fn no_pass_is_blamed_for_what_the_log_does_not_show() {
    let names = [
        "verifier-message",
        "invalidated",
        "filtered",
        "llvm-7",
        "interleaved",
        "cut-short",
        "first-pass-loses",
    ];
    let all = names.map(|name| format!("# {name}\n{}\n", listed(&log(&format!("logs/{name}")))));
    snapshot(&path("logs/timelines.txt"), &all.concat());
}

#[test]
fn the_page_is_told_what_is_unknown() {
    let (run, survey) = opened(&log("logs/first-pass-loses"), 0);
    assert_eq!((run.verdict.tone, survey.timeline[0].effect), (Tone::Neutral, PassEffect::Unknown));
    assert!(plain(&run.verdict.detail).contains("-print-before-all"));

    let (run, _) = opened(&log("logs/invalidated"), 0);
    assert_eq!(run.outcome.unwrap().title, "After LoopDeletionPass or InstSimplifyPass on f");

    let (run, survey) = opened(&log("logs/filtered"), 2);
    assert!(run.outcome.unwrap().findings.is_empty() && survey.timeline[2].follows_gap);
    assert!(plain(&run.verdict.detail).contains("leaves out changed @other"));

    let (run, survey) = opened(&log("logs/cut-short"), 1);
    assert!(run.outcome.is_none() && survey.timeline[1].is_unreadable);
    assert!(opened(&log("logs/verifier-message"), 1).1.log_ending.unwrap().contains("wrong subprogram"));
}

#[test]
fn a_log_that_stops_anywhere_in_a_dump_is_said_to_be_cut_short() {
    let log = log("diffs/passes");
    let last = log.rfind("source_filename").unwrap();
    for end in (last..log.len() - 2).step_by(97) {
        let timeline = opened(&log[..end], 0).1.timeline;
        assert!(timeline[3].summary.contains("cut short"), "at {end}: {}", timeline[3].summary);
    }
    assert_eq!(listed(log.trim_end()), listed(&log));
}

#[test]
fn colour_and_a_lone_function_spoil_nothing() {
    let log = log("diffs/passes");
    let lone = "*** IR Dump After Lowering ***\ndefine void @is_blank() !dbg !9 {\n  ret void\n}\n";
    for changed in [
        log.replace("; *** IR", "\x1b[0m; *** IR"),
        log.replace("IR Dump", "IR \x1b[01;31m\x1b[KDump\x1b[m"),
        log.clone() + lone,
    ] {
        assert_eq!(listed(&changed), listed(&log));
    }
}
