//! Pass logs as compilers really write them. Those in `tests/logs` are from LLVM 7 and 22 and rustc.

use clonescope::protocol::{
    Job, LogPiece, LoggedPass, Operation, PassEffect, Report, Request, Run, Settings, Survey, Tone,
    VariableQuery, plain,
};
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

/// Sends a log in pieces whose sizes `size` chooses, and gives all passes or the error.
fn streamed(
    session: &mut Session,
    mut log: &[u8],
    mut size: impl FnMut() -> usize,
) -> Result<Vec<LoggedPass>, String> {
    let mut pieces = vec![LogPiece::Begin(Settings::default())];
    while !log.is_empty() {
        pieces.extend(log.split_off(..size().min(log.len())).map(|piece| LogPiece::Bytes(piece.into())));
    }
    let mut passes = Vec::new();
    for piece in pieces.into_iter().chain([LogPiece::End]) {
        let Report::Log(progress) = session.answer(Request::Log(piece)) else { unreachable!() };
        progress.error.map_or(Ok(()), Err)?;
        passes.extend(progress.passes);
    }
    Ok(passes)
}

#[test]
fn a_log_gives_the_same_passes_however_it_is_split() {
    let mut random = fastrand::Rng::with_seed(17);
    for name in ["verifier-message", "invalidated", "filtered", "llvm-7", "cut-short", "triangle"] {
        let log = log(&format!("logs/{name}"));
        let whole = opened(&log, 0).1.timeline;
        assert!(!whole.is_empty());
        for most in [1, 40, 9000] {
            assert_eq!(
                streamed(&mut Session::default(), log.as_bytes(), || random.usize(1..=most)).unwrap(),
                whole,
                "{name}"
            );
        }
    }
    let error = streamed(&mut Session::default(), log("logs/interleaved").as_bytes(), || 100).unwrap_err();
    assert!(error.contains("several threads"));
    let old_mac = log("logs/triangle").replace('\n', "\r");
    assert!(
        streamed(&mut Session::default(), old_mac.as_bytes(), || 100)
            .unwrap_err()
            .contains("carriage return")
    );
}

#[test]
fn a_pass_of_a_streamed_log_is_shown_from_its_bytes_in_any_encoding() {
    let log = format!("wärning: 🙂\n{}", log("logs/triangle"));
    let utf16 = format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in
        [log.clone().into_bytes(), format!("\u{feff}{log}").into(), log.replace('\n', "\r\n").into(), utf16]
    {
        assert!(clonescope::protocol::is_log(&clonescope::format::text::decoded(file[..301].to_vec())));
        let mut session = Session::default();
        let passes = streamed(&mut session, &file, || 1001).unwrap();
        let pass = passes.iter().position(|pass| pass.lost_variables == ["total"]).unwrap();
        let [input, second] = passes[pass]
            .dumps
            .clone()
            .map(|bytes| Some(file[bytes.start as usize..bytes.end as usize].to_vec()));
        let settings =
            Settings { operation: Operation::StreamedPass { pass: pass as u32 }, ..Settings::default() };
        let Report::Run(run) = session.answer(Request::Run(Job { input, second, settings })) else {
            unreachable!()
        };
        assert_eq!(run.verdict, opened(&log, pass as u32).0.verdict);
        assert_eq!(
            run.outcome.unwrap().title,
            "After IndVarSimplifyPass on loop %<unnamed loop> in function triangle"
        );

        let query = VariableQuery { search: "TOT".into(), ..VariableQuery::default() };
        let Report::Variables(table) = session.answer(Request::Variables(query)) else { unreachable!() };
        let [total] = &table.variables[..] else { panic!("{table:?}") };
        assert_eq!(total.history.iter().find(|step| step.is_loss).unwrap().index, Some(pass as u32));
        assert!(total.node.as_ref().is_some_and(|key| key.starts_with("out:")));
    }
}

#[test]
fn a_pass_without_its_log_is_refused() {
    let settings = Settings { operation: Operation::StreamedPass { pass: 0 }, ..Settings::default() };
    let Report::Run(run) = Session::default().answer(Request::Run(Job { settings, ..Job::default() })) else {
        unreachable!()
    };
    assert_eq!(plain(&run.verdict.detail), "No log has been opened.");
}

#[test]
fn an_error_in_a_dump_has_its_line_in_the_log() {
    let log = log("diffs/passes");
    let at = log.rfind("  ret ").unwrap();
    let (broken, line) =
        (format!("{}  rat {}", &log[..at], &log[at + 6..]) + "the end\n", log[..at].lines().count() + 1);
    let said = transcript(&clonescope(&["diff", "--log", "-", "--pass", "4"], &broken));
    assert!(said.contains(&format!("<stdin>:{line}:3")), "{said}");
    assert_eq!(opened(&broken, 3).0.diagnostics[0].line as usize, line);
}
