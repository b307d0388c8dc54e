//! The passes, held against what `opt` of each release gave. Blessing asks `opt-5` to `opt-22`.

use clonescope::format::text::Numbering;
use clonescope::ir::{Key, Kind};
use clonescope::transform::release::{Area, Behaviour, Fix, Release};
use clonescope::transform::trace::Effect;

use super::{parse, pipeline, print, release, run};
use crate::support::{self, cases, clonescope, path, recorded};

/// A file of cases, our pass, and LLVM's.
const SUITES: [(&str, &str, &str); 3] = [
    ("dead-arguments", "deadargelim", "deadargelim"),
    ("sinking", "instcombine-sink", "instcombine"),
    ("dead-debug-info", "strip-dead-debug-info", "strip-dead-debug-info"),
];

fn modules(file: &str) -> Vec<(String, String)> {
    let (opening, cases) = cases(&format!("passes/{file}.ll"));
    cases.into_iter().map(|(name, text)| (name, format!("{text}\n{opening}\n"))).collect()
}

/// What a module does and describes, in words that are the same in every release's spelling.
fn gist(text: &str) -> String {
    let (ctx, mut module) = parse(text);
    module.spelling = Release::NEWEST.spelling();
    let numbering = Numbering::of(&ctx, &module);
    let label = |number: &str| {
        let node = numbering.nodes()[number.parse::<usize>().unwrap()];
        match ctx.meta.kind(node) {
            Kind::LocalVariable => ctx.syms.text(ctx.meta.string(node, Key::Name)).into_owned(),
            Kind::Tuple if ctx.meta.slots(node).is_empty() => "!{}".into(),
            _ => "!_".into(),
        }
    };
    let mut gist = String::new();
    for line in print(&ctx, &module).lines() {
        let Some(line) = telling_part(line) else { continue };
        let mut pieces = line.split('!');
        gist += pieces.next().unwrap();
        for piece in pieces {
            let (number, rest) = piece.split_at(piece.bytes().take_while(u8::is_ascii_digit).count());
            gist += &if number.is_empty() { format!("!{rest}") } else { label(number) + rest };
        }
        gist += "\n";
    }
    let respellings = [("i32*", "ptr"), ("i8*", "ptr"), ("nonnull ", ""), (", align 4", ""), ("DW_OP_", "")];
    respellings.iter().fold(gist, |gist, (old, new)| gist.replace(old, new))
}

fn telling_part(line: &str) -> Option<String> {
    let line = line.split(';').next()?.trim_end();
    if let Some((_, call)) = line.split_once("call void @llvm.dbg.") {
        let call = call.rsplit_once("), !dbg")?.0.replace(", i64 0, metadata", ",").replace("metadata ", "");
        Some(format!("    #dbg_{call})"))
    } else if line.starts_with("    #dbg_") {
        Some(format!("{})", line.rsplit_once(", ")?.0))
    } else if let Some((_, fields)) = line.split_once("!DIGlobalVariable(") {
        Some(format!("variable {}", fields.split(',').next()?))
    } else if line.contains("DW_CC_nocall") {
        Some("DW_CC_nocall".into())
    } else {
        let is_code = line.starts_with("  ") || line.starts_with("define") || line.ends_with(':');
        (is_code || (line.starts_with("!llvm.dbg.cu") && line.contains(','))).then(|| line.into())
    }
}

/// Each case, with its result under each stretch of releases that agree.
fn history(file: &str, result: impl Fn(&str, u8) -> Option<String>) -> Option<String> {
    let mut history = String::new();
    for (name, text) in modules(file) {
        let gists = Release::all().map(|release| Some((release, gist(&result(&text, release.major())?))));
        for stretch in gists.collect::<Option<Vec<_>>>()?.chunk_by(|a, b| a.1 == b.1) {
            let ((first, gist), (last, _)) = (&stretch[0], &stretch[stretch.len() - 1]);
            history += &format!("# {name}, LLVM {first} to {last}\n{gist}\n");
        }
    }
    Some(history)
}

/// `text` as a release can read it.
fn respell(text: &str, major: u8) -> String {
    let text = if major < 10 { text.replace(" willreturn", "") } else { text.into() };
    let with_offset = |line: &str| match line.contains("@llvm.dbg.value(") && major < 6 {
        true if line.starts_with("declare") => line.replacen(", ", ", i64, ", 1),
        true => line.replacen(", ", ", i64 0, ", 1),
        false => line.into(),
    };
    text.split_inclusive('\n').map(with_offset).collect()
}

fn real_opt(major: u8, flags: &[&str], text: &str) -> Option<std::process::Output> {
    let output = support::run(&format!("opt-{major}"), flags, text.as_bytes()).ok()?;
    assert!(output.status.success(), "{}", support::transcript(&output));
    Some(output)
}

#[test]
fn each_release_gives_what_its_opt_gave() {
    for (file, ours, llvms) in SUITES {
        let actual = history(file, |text, major| {
            Some(run(&pipeline(&[ours]), &respell(text, major), release(major)).0)
        });
        recorded(&path(&format!("passes/{file}.recorded")), &actual.unwrap(), || {
            history(file, |text, major| {
                let flag = if major < 13 { format!("-{llvms}") } else { format!("-passes={llvms}") };
                let flag = if major < 18 {
                    flag
                } else {
                    flag.replace("instcombine", "instcombine<no-verify-fixpoint>")
                };
                String::from_utf8(real_opt(major, &["-S", &flag], &respell(text, major))?.stdout).ok()
            })
        });
    }
}

#[test]
fn a_whole_module_comes_out_as_from_llvm_22() {
    let input = std::fs::read_to_string(path("passes/whole.ll")).unwrap();
    // The order of predecessors in LLVM's comments follows its edits, not the text.
    let shown = |output: std::process::Output| {
        let lines = support::transcript(&output);
        lines
            .lines()
            .map(|line| line.split("; preds").next().unwrap().trim_end().to_owned() + "\n")
            .collect::<String>()
    };
    for (name, flags) in [
        ("deadargelim", ["-S", "-passes=deadargelim"]),
        ("strip-debug", ["-S", "-strip-debug"]),
        ("summary", ["-disable-output", "-passes=print<module-debuginfo>"]),
    ] {
        let actual = shown(clonescope(&[&["opt"], &flags[..]].concat(), &input));
        recorded(&path(&format!("passes/whole.{name}.recorded")), &actual, || {
            real_opt(22, &flags, &input).map(shown)
        });
    }
}

/// So the recorded histories hold each row to its release, and no row is idle.
#[test]
fn each_fix_of_a_pass_changes_some_case_on_its_own() {
    for &fix in Fix::ALL.iter().filter(|fix| !matches!(fix.area(), Area::Cloning | Area::RunTwice)) {
        let with = Behaviour::of(fix.since().unwrap());
        let shows = SUITES.iter().any(|&(file, pass, _)| {
            let pipeline = pipeline(&[pass]);
            let differs = |(_, text): &(String, String)| {
                run(&pipeline, text, with).0 != run(&pipeline, text, with.switched(fix, false)).0
            };
            pipeline.consults(fix) && modules(file).iter().any(differs)
        });
        assert!(shows, "no case shows `{fix}`");
    }
}

#[test]
fn damage_is_traced_with_the_fix_that_ends_it() {
    for (suite, case, effect, fix) in [
        (0, "live argument", Effect::Dropped, Fix::RauwBySubprogram),
        (0, "dead argument", Effect::Changed, Fix::UndefDeadValues),
        (0, "unused argument of an external function", Effect::Stranded, Fix::UndefDeadValues),
        (0, "live result that only debug info uses here", Effect::Dropped, Fix::ReplaceDebugOnlyResults),
        (0, "location of a rewritten return", Effect::Dropped, Fix::LocateRewrittenReturns),
        (0, "other attachments", Effect::Dropped, Fix::MoveFunctionAttachments),
        (1, "load", Effect::Stranded, Fix::SinkDebugUsers),
        (1, "dead udiv", Effect::Dropped, Fix::KillUnsalvaged),
        (1, "declare of a cast", Effect::Doubled, Fix::KeepSingleDeclare),
    ] {
        let (file, pass, _) = SUITES[suite];
        let text = modules(file).into_iter().find(|module| module.0 == case).unwrap().1;
        let damage = |behaviour| {
            let trace = run(&pipeline(&[pass]), &text, behaviour).1;
            let damage = trace.edits().map(|(_, edit)| edit).filter(|edit| edit.action.is_damage());
            damage
                .map(|edit| (edit.action.effect(), edit.fix, edit.function.and(edit.node).is_some()))
                .collect::<Vec<_>>()
        };
        let with = Behaviour::of(fix.since().unwrap());
        assert_eq!(damage(with.switched(fix, false)), [(effect, Some(fix), true)], "{case}");
        assert_eq!(damage(with), [], "{case}");
    }
}
