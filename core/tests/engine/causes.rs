//! Causes, their cures and `repair`. Each file of `tests/causes` is named after its mistake.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use clonescope::analysis::causes::Cause;
use clonescope::format::complaint::Complaint;
use clonescope::limits;
use clonescope::protocol::{
    CauseNote, GraphQuery, Job, Operation, Report, Request, Run, Settings, Span, Target, Tone, plain,
};
use clonescope::run::Session;
use serde_json::Value;

use crate::exercise::whole_engine;
use crate::support::{clonescope, files, path, recorded, run, scratch, snapshot, transcript};

/// The name of each file without its ending, its cause, and its text.
fn mistakes() -> Vec<(String, String, String)> {
    let named = |(path, text): (std::path::PathBuf, String)| {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        (name.clone(), name.split('.').next().unwrap().to_owned(), text)
    };
    files("causes").into_iter().map(named).collect()
}

fn file(name: &str) -> String {
    std::fs::read_to_string(path(&format!("causes/{name}.ll"))).unwrap()
}

fn findings(text: &str) -> Vec<Value> {
    let report: Value =
        serde_json::from_slice(&clonescope(&["check", "-", "--format", "json"], text).stdout).unwrap();
    report["findings"].as_array().unwrap().clone()
}

/// The cause of each finding, or else its message.
fn named(text: &str) -> Vec<String> {
    let name =
        |finding: &Value| finding["cause"].as_str().or(finding["message"].as_str()).unwrap().to_owned();
    findings(text).iter().map(name).collect()
}

fn repaired(text: &str) -> String {
    let output = clonescope(&["repair", "-"], text);
    assert!(output.status.success(), "{}", transcript(&output));
    String::from_utf8(output.stdout).unwrap()
}

fn ask(session: &mut Session, text: &str, operation: Operation) -> Run {
    let job = Job {
        input: Some(text.into()),
        second: None,
        settings: Settings { operation, ..Settings::default() },
    };
    let Report::Run(run) = session.answer(Request::Run(job)) else { panic!("a run got another report") };
    *run
}

fn notes() -> BTreeMap<String, CauseNote> {
    let diagnoses = mistakes()
        .into_iter()
        .flat_map(|(.., text)| ask(&mut Session::default(), &text, Operation::Diagnose).diagnoses);
    diagnoses.flat_map(|diagnosis| diagnosis.causes).map(|note| (note.name.clone(), note)).collect()
}

#[test]
fn each_mistake_is_named_and_nothing_else() {
    let mut told = String::new();
    for (name, cause, text) in mistakes() {
        assert_eq!(named(&text), [cause], "{name}");
        let finding = &findings(&text)[0];
        _ = writeln!(
            told,
            "# {name}\n{}:{}: {}",
            finding["line"],
            finding["column"],
            finding["message"].as_str().unwrap()
        );
        for sentence in finding["evidence"].as_array().unwrap().iter().chain([&finding["repair"]]) {
            _ = writeln!(told, "  {}", sentence.as_str().unwrap());
        }
    }
    snapshot(&path("causes/accounts.out"), &told);
    let all: BTreeSet<String> = Cause::ALL.iter().map(Cause::to_string).collect();
    assert_eq!(notes().into_keys().collect::<BTreeSet<_>>(), all);
}

#[test]
fn llvm_says_what_we_quote_and_accepts_each_repair() {
    // A dump with a temporary is nothing that LLVM can read.
    let readable = || mistakes().into_iter().filter(|(_, cause, _)| cause != "temporary-not-replaced");
    let quoted = |(name, _, text): (String, String, String)| {
        format!("{name}: {}; repaired: accepted\n", findings(&text)[0]["llvm_says"][0].as_str().unwrap())
    };
    recorded(&path("causes/llvm-22.out"), &readable().map(quoted).collect::<String>(), || {
        let verdict = |text: &str| {
            // ODR uniquing switches one rule on, and the one for unlisted units off.
            let odr = format!("-disable-debug-info-type-map={}", !text.contains("identifier:"));
            let said = run("opt-22", &["-disable-output", &odr], text.as_bytes()).ok()?.stderr;
            let first = said.split(|&byte| byte == b'\n').find_map(Complaint::in_line);
            Some(if said.is_empty() { "accepted" } else { first.map_or("refused", |(_, wording)| wording) })
        };
        let line = |(name, _, text): (String, String, String)| {
            Some(format!("{name}: {}; repaired: {}\n", verdict(&text)?, verdict(&repaired(&text))?))
        };
        readable().map(line).collect()
    });
}

#[test]
fn a_repair_keeps_the_code_and_leaves_nothing_to_report() {
    let code = |text: &str| -> Vec<String> {
        let lines = text.lines().filter(|line| line.starts_with("  "));
        lines.map(|line| line.split(", !").next().unwrap().to_owned()).collect()
    };
    let positions = |text: &str| -> BTreeSet<String> {
        let rests = text.split("!DILocation(line: ").skip(1).filter(|rest| !rest.starts_with('0'));
        rests.map(|rest| rest.split(", scope").next().unwrap().to_owned()).collect()
    };
    for (name, _, text) in mistakes() {
        let result = repaired(&text);
        assert_eq!(named(&result), [""; 0], "{name}");
        assert_eq!(code(&result), code(&text), "{name}");
        assert!(positions(&result).is_superset(&positions(&text)), "{name}");
        assert_eq!(repaired(&result), result, "{name}");
    }
}

#[test]
fn a_repair_restores_what_the_module_still_tells() {
    let whole = repaired(&file("missing-inlined-at.rebuilt"));
    assert_eq!(whole.matches("distinct !DILocation").count(), 1, "the callee keeps its one call site");
    assert_eq!(repaired(&file("distinct-nodes-copied")), whole);
    assert_eq!(repaired(&file("distinct-nodes-copied.attachment")), whole);
    // The clone retains the very variables that its records describe.
    for name in ["subprogram-not-cloned", "variables-not-remapped"] {
        assert_eq!(repaired(&file(name)).matches("name: \"total\"").count(), 2, "{name}");
    }
    let relinked = repaired(&file("assign-ids-not-renewed"));
    assert_eq!(relinked.matches("!DIAssignID()").count(), 4, "each store gets its record's ID");
}

#[test]
fn no_cause_is_named_in_a_valid_module() {
    for (path, text) in files("examples").into_iter().chain(files("transformations")) {
        assert!(findings(&text).iter().all(|finding| finding["cause"].is_null()), "{}", path.display());
    }
}

#[test]
fn several_mistakes_are_each_named_and_repaired() {
    let text = file("missing-inlined-at")
        .replace("!llvm.dbg.cu = !{!0}\n!llvm.module.flags = !{!2}", "")
        .replace("%r = sub i32 %sq, 1, !dbg !14", "%r = call i32 @_Z3mixii(i32 %sq, i32 1)")
        + "define void @copy() !dbg !10 {\n  ret void, !dbg !15\n}\n";
    let expected = [
        "missing-inlined-at",
        "call-without-location",
        "unit-not-listed",
        "subprogram-not-cloned",
        "missing-version-flag",
    ];
    assert_eq!(named(&text), expected);
    assert_eq!(named(&repaired(&text)), [""; 0]);
}

#[test]
fn evidence_that_fits_two_causes_proves_neither() {
    // `mix` has a variable and no code of its own, so it may have been only a call of `square`.
    let text = file("missing-inlined-at")
        .replace("    #dbg_value(i32 %a, !11, !DIExpression(), !12)\n", "")
        .replace("type: !4, spFlags", "type: !4, retainedNodes: !{!11}, spFlags");
    let text =
        ["!13", "!14", "!15"].iter().fold(text, |text, own| text.replace(&format!(", !dbg {own}"), ""));
    let [finding] = &findings(&text)[..] else { panic!("there is one finding") };
    assert!(finding["cause"].is_null());
    assert_eq!(
        finding["possible_causes"],
        serde_json::json!(["locations-not-rescoped", "missing-inlined-at"])
    );
}

#[test]
fn a_twin_or_a_missing_flag_is_found_wherever_it_shows() {
    let sound = repaired(&file("missing-inlined-at.rebuilt"));
    let start = sound.lines().find(|line| line.starts_with("!28 = ")).unwrap();
    let twin = start.replace("!28", "!99").replace(", retainedNodes: !29", "");
    // Only a record's location lies in the twin.
    let text = sound.replace("(line: 0, scope: !28)", "(line: 0, scope: !99)") + &twin;
    assert_eq!(named(&text), ["distinct-nodes-copied"]);
    assert_eq!(repaired(&text), sound);

    // `square` has a body, and is inlined as well.
    let text =
        file("record-location-replaced").replace("!21, !DIExpression(), !13", "!21, !DIExpression(), !23");
    let text = text.replace("type: !5, spFlags: DISPFlagDefinition, unit: !0", "type: !5, spFlags: 0")
        + "define void @square() !dbg !20 {\n  ret void\n}\n";
    assert_eq!(named(&text), ["missing-definition-flag"]);
}

#[test]
fn an_error_without_a_repair_remains() {
    let text = file("missing-inlined-at").replace("name: \"int\"", "tag: DW_TAG_member, name: \"int\"");
    assert_eq!(named(&text)[0], "missing-inlined-at");
    let output = clonescope(&["repair", "-"], &text);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(named(&String::from_utf8_lossy(&output.stdout)).len(), 1);
    assert!(String::from_utf8_lossy(&output.stderr).contains(":16:1: error: a `DIBasicType` cannot have"));
}

#[test]
fn a_flood_of_mistakes_is_cut_short_and_repaired_whole() {
    let copies =
        (0..limits::PROBLEMS + 7).map(|n| format!("define void @f{n}() !dbg !10 {{ ret void, !dbg !15 }}\n"));
    let text =
        repaired(&file("missing-inlined-at")).replace("@_Z3mixii", "@first") + &copies.collect::<String>();
    let own = text.split("!dbg ").nth(1).unwrap().split(' ').next().unwrap();
    let text = text.replace("!dbg !10 { ret void, !dbg !15", &format!("!dbg {own} {{ ret void"));
    let names = named(&text);
    assert_eq!(names.len(), limits::PROBLEMS + 1);
    assert!(names[limits::PROBLEMS].starts_with("7 more mistakes"));
    assert_eq!(named(&repaired(&text)), [""; 0]);
}

#[test]
fn each_mark_of_a_dump_is_a_finding_at_its_place() {
    let sound = file("call-without-location").replace("i32 3)\n", "i32 3), !dbg !DILocation(scope: !28)\n");
    assert_eq!(named(&sound), [""; 0]);
    for (old, new, words, is_mended) in [
        ("#dbg_value(i32 %4,", "#dbg_value(i32 <badref>,", "describes a value that is in no function", true),
        ("i32 2, %1", "i32 2, <badref>", "uses a value or block", false),
        ("label %9", "label <badref>", "uses a value or block", false),
        ("[ %8, %6 ]", "[ %8, <badref> ]", "uses a value or block", false),
        ("i32 %2, 1", "i32 %2, <null operand!>", "null pointer", false),
        ("%.0, !dbg !27", "%.0, !dbg <0x55d0c8a0>", "printed its address", false),
        ("line: 3, type: !6", "line: 3, type: <0x55d0c8a0>", "printed its address", false),
    ] {
        let text = sound.replacen(old, new, 1);
        let before = &text[..text.find('<').unwrap()];
        let place = [before.lines().count(), before.lines().last().unwrap().len() + 1];
        for text in [text.replace('\n', "\r\n"), text] {
            let [finding] = &findings(&text)[..] else { panic!("{new} is one finding") };
            assert!(finding["message"].as_str().unwrap().contains(words), "{new}");
            assert_eq!([&finding["line"], &finding["column"]], place, "{new}");
            let output = clonescope(&["repair", "-"], &text);
            assert_eq!([output.status.success(), !output.stdout.is_empty()], [is_mended; 2], "{new}");
            assert_eq!(
                clonescope(&["print", "-"], &text).status.code(),
                Some(2),
                "{new} is never printed as `poison`"
            );
        }
    }
    let quoted = file("temporary-not-replaced").replace("\"kept\"", "\"<badref>\"") + "; <null operand!>\n";
    assert_eq!(named(&quoted), ["temporary-not-replaced"]);
    assert!(clonescope(&["print", "-"], &quoted).status.success());
}

#[test]
fn a_message_around_a_module_is_passed_over() {
    let module = format!("; ModuleID = 'mix'\n{}", file("missing-inlined-at"));
    let message = "!dbg attachment points at wrong subprogram for function\n!10 = distinct !DISubprogram()\nptr @_Z3mixii\n";
    let crash = "PLEASE submit a bug report and include the crash backtrace.\nStack dump:\n0.\tProgram arguments: opt\n";
    for (before, after) in [(message, ""), ("", message), (crash, ""), (message, crash)] {
        let all = findings(&format!("{before}{module}{after}"));
        assert_eq!(all[0]["cause"], "missing-inlined-at");
        assert_eq!(all[0]["line"], before.lines().count() + 7);
        let lines: Vec<_> =
            all[1..].iter().map(|finding| finding["line"].as_u64().unwrap() as usize).collect();
        let last = before.lines().count() + module.lines().count() + 1;
        let expected = [(before, 1), (after, last)].into_iter().filter(|(text, _)| !text.is_empty());
        assert_eq!(lines, expected.map(|(_, line)| line).collect::<Vec<_>>());
    }
    assert!(named(&format!("{module}a typo\n"))[0].starts_with("expected"));
}

#[test]
fn the_page_shows_the_repair_and_what_it_changed() {
    let (mut session, text) = (Session::default(), file("missing-inlined-at"));
    let cloned = ask(&mut session, &text, Operation::default());
    assert!(cloned.needs_diagnosis && cloned.diagnoses.is_empty());
    assert!(
        ask(&mut session, &text.replace("%sum, %sum", "%sum, <badref>"), Operation::default())
            .needs_diagnosis
    );
    let sound = ask(&mut session, &repaired(&text), Operation::Diagnose);
    assert!(!sound.needs_diagnosis && sound.diagnoses.is_empty() && sound.verdict.tone == Tone::Good);

    let run = ask(&mut session, &text, Operation::Diagnose);
    assert_eq!(run.verdict.headline, "“square” was inlined into “mix” without a call site.");
    assert!(
        plain(&run.verdict.detail).starts_with("2 errors follow from this one mistake. LLVM would drop all")
    );
    let [diagnosis] = &run.diagnoses[..] else { panic!("there is one diagnosis") };
    assert!(diagnosis.is_proved && diagnosis.finding == Some(0) && diagnosis.llvm_says.len() == 2);
    let result = String::from_utf8(run.outcome.unwrap().result.text.unwrap()).unwrap();
    assert!(repaired(&text).ends_with(result.trim_start()));
    let Report::Select(Some(selection)) = session.answer(Request::Select(Target::Finding(0))) else {
        panic!("no selection")
    };
    assert_eq!(selection.input_line, Some(6));
    assert!(
        selection.title.starts_with("!23")
            && selection.fields.iter().any(|field| field.name == "inlinedAt" && field.changed)
    );
    let Report::Graph(graph) = session.answer(Request::Graph(GraphQuery::default())) else {
        panic!("no graph")
    };
    let drawn = format!("{graph:?}");
    assert!(["1:36", "4:13", "square", "mix"].iter().all(|words| drawn.contains(words)), "{drawn}");
}

#[test]
fn mistakes_upon_mistakes_are_survived() {
    let mut chance = fastrand::Rng::with_seed(15);
    for (variety, (.., text)) in mistakes().into_iter().enumerate() {
        let references: Vec<&str> = text.split('!').collect();
        for _ in 0..12 {
            // Two references lead to other nodes.
            let mut parts: Vec<String> = references.iter().map(|&part| part.into()).collect();
            for _ in 0..2 {
                let part = &mut parts[chance.usize(..references.len())];
                let rest = part.trim_start_matches(|digit: char| digit.is_ascii_digit());
                if rest.len() < part.len() && !rest.starts_with(" =") {
                    *part = format!("{}{rest}", chance.usize(..24));
                }
            }
            whole_engine(parts.join("!").as_bytes(), variety);
        }
    }
}

/// `LLVM_CONFIG` names the `llvm-config` of another release, to compile the cures for that.
#[test]
fn every_cure_compiles_where_llvm_is_installed() {
    let config = std::env::var("LLVM_CONFIG").unwrap_or("llvm-config-22".into());
    let answer =
        |flag| Some(String::from_utf8(run(&config, &[flag], b"").ok()?.stdout).ok()?.trim().to_owned());
    let has_headers = |folder: &String| std::path::Path::new(folder).join("llvm/IR/Module.h").exists();
    let Some(headers) = answer("--includedir").filter(has_headers) else {
        return eprintln!("skipped: {config} is not installed with its headers");
    };
    let release: u8 = answer("--version").unwrap().split('.').next().unwrap().parse().unwrap();
    let mut source = format!("#include {:?}\n", path("causes/cures.h"));
    for (index, cure) in notes().values().flat_map(|note| &note.cures).enumerate() {
        let range: Vec<u8> = cure.releases.split(' ').filter_map(|word| word.parse().ok()).collect();
        if (range[0]..=range[range.len() - 1]).contains(&release) {
            _ = writeln!(source, "void cure{index}() {{\n{}\n}}", cure.code);
        }
    }
    let file = scratch(&format!("cures-{release}")).join("cures.cpp");
    std::fs::write(&file, source).unwrap();
    let flags = ["-std=c++17", "-fsyntax-only", "-w", "-isystem", &headers, file.to_str().unwrap()];
    let output = run("c++", &flags, b"").unwrap();
    assert!(output.status.success(), "{}", transcript(&output));
}

#[test]
fn the_manual_has_the_engines_example_and_causes() {
    let page = path("../docs/diagnose.md");
    let mut expected = std::fs::read_to_string(&page).unwrap();
    let mut fill = |opening: &str, ending: &str, content: &str| {
        let start = expected.find(opening).unwrap() + opening.len();
        let end = expected[start..].find(ending).map_or(expected.len(), |length| start + length);
        expected.replace_range(start..end, content);
    };
    let example = clonescope(&["check", "causes/missing-inlined-at.ll"], "").stderr;
    fill("```text\n", "```", &String::from_utf8(example).unwrap().replace("causes/", "tests/causes/"));

    let markdown = |prose: &[Span]| -> String {
        prose
            .iter()
            .map(|span| {
                if let Span::Code(code) = span {
                    format!("`{code}`")
                } else {
                    plain(std::slice::from_ref(span))
                }
            })
            .collect()
    };
    let (notes, mut list) = (notes(), String::new());
    for cause in Cause::ALL {
        let note = &notes[&cause.to_string()];
        _ = writeln!(list, "\n### `{cause}`\n\n{}. {}\n", markdown(&note.title), markdown(&note.usually));
        for wording in cause.complaints().iter().flat_map(|complaint| complaint.wordings()) {
            _ = writeln!(list, "    {wording}");
        }
    }
    fill("as its releases word them.\n", "\n## ", &list);
    snapshot(&page, &expected);
}
