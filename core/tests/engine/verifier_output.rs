//! The verifier's output without its module.

use clonescope::protocol::{Job, Operation, Report, Request, Settings};
use clonescope::run::Session;
use serde_json::Value;

use crate::support::{cases, clonescope, path, snapshot, transcript};

fn findings(text: &[u8]) -> Vec<Value> {
    let output = clonescope(&["check", "-", "--format", "json"], text);
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["findings"].as_array().unwrap().clone()
}

fn possible_causes(text: &str) -> Vec<Vec<String>> {
    let of = |finding: &Value| serde_json::from_value(finding["possible_causes"].clone()).unwrap();
    findings(text.as_bytes()).iter().map(of).collect()
}

fn mistake(name: &str) -> String {
    cases("verifier-output/mistakes.txt").1.into_iter().find(|case| case.0 == name).unwrap().1
}

#[test]
fn each_mistake_is_one_finding_with_its_cause_among_few_and_none_claimed() {
    for (cause, text) in cases("verifier-output/mistakes.txt").1 {
        let [causes] = &possible_causes(&text)[..] else { panic!("{cause}: {:?}", possible_causes(&text)) };
        assert!(causes.contains(&cause) && causes.len() <= 3, "{cause}: {causes:?}");
        assert!(findings(text.as_bytes())[0]["cause"].is_null(), "{cause}");
    }
}

#[test]
fn the_printed_nodes_narrow_the_causes() {
    for cause in ["loop-locations-not-updated", "distinct-nodes-copied", "argument-number-reused"] {
        let text = mistake(cause);
        assert_eq!(possible_causes(&text), [[cause]]);
        let bare = &possible_causes(text.lines().next().unwrap())[0];
        assert!(bare.len() > 1 && bare.contains(&cause.into()), "{cause}: {bare:?}");
    }
}

#[test]
fn the_way_it_was_pasted_does_not_matter() {
    for (cause, text) in cases("verifier-output/mistakes.txt").1 {
        for (prefix, end) in [
            ("", "\r\n"),
            ("    ", "\n"),
            ("> ", "\n"),
            ("2026-01-04T10:00:01Z ", "\n"),
            ("[build] ", "\n\n"),
        ] {
            let pasted: String = text.lines().map(|line| format!("{prefix}{line}{end}")).collect();
            assert_eq!(possible_causes(&pasted), possible_causes(&text), "{cause} after {prefix:?}");
        }
    }
}

#[test]
fn a_message_that_is_cut_short_never_loses_its_cause() {
    for cause in ["loop-locations-not-updated", "distinct-nodes-copied", "missing-inlined-at"] {
        let text = mistake(cause);
        for end in (text.find('\n').unwrap()..text.len()).step_by(61) {
            let causes = possible_causes(&text[..end]);
            assert!(causes[0].contains(&cause.into()), "{cause} up to byte {end}: {causes:?}");
        }
    }
}

#[test]
fn each_tool_is_recognised_and_gets_its_own_command() {
    let mut told = String::new();
    for (name, text) in cases("verifier-output/tools.txt").1 {
        told += &format!("# {name}\n");
        for finding in findings(text.as_bytes()) {
            let commands = finding["commands"].as_array().unwrap().iter().map(|each| &each["command"]);
            let evidence = finding["evidence"].as_array().unwrap();
            let parts = ["message", "possible_causes", "llvm_says"].map(|key| &finding[key]);
            parts.into_iter().chain(evidence).chain(commands).for_each(|part| told += &format!("{part}\n"));
        }
        told += "\n";
    }
    snapshot(&path("verifier-output/tools.out"), &told);
}

#[test]
fn a_module_that_quotes_the_verifier_is_a_module() {
    for module in [
        "; CHECK: fragment covers entire variable\n!0 = !{}",
        "!0 = !{!\"fragment covers entire variable\"}",
        "@s = constant [20 x i8] c\"Broken module found\\00\"",
        "define void @f() {\n  ret void ; All nodes should be resolved!\n}",
    ] {
        assert_eq!(transcript(&clonescope(&["check", "-"], module)), "[status 0]\n", "{module}");
    }
}

#[test]
fn the_page_is_sent_to_diagnose_and_gets_the_answer_there() {
    let run = |operation| {
        let settings = Settings { operation, ..Settings::default() };
        let job = Job { input: Some(mistake("unit-not-listed").into()), settings, ..Job::default() };
        let Report::Run(run) = Session::default().answer(Request::Run(job)) else { panic!("no run") };
        run
    };
    assert!(run(Operation::default()).needs_diagnosis);
    let run = run(Operation::Diagnose);
    assert!(
        run.outcome.is_none() && run.diagnostics.is_empty() && run.verdict.headline.contains("!llvm.dbg.cu")
    );
    assert!(run.diagnoses.len() == 1 && run.diagnoses[0].commands.len() > 5, "{:?}", run.diagnoses);
}

#[test]
fn a_rule_without_a_known_cause_is_recognised_but_a_stray_line_in_a_module_is_not() {
    let has_commands = |text: &str| findings(text.as_bytes())[0]["commands"] != Value::Array(Vec::new());
    assert!(has_commands("invalid file\n!1 = !{}"));
    assert!(!has_commands("this must stay\ndefine void @f() {\n  ret void\n}"));
}
