//! Types that clash when modules are linked. `causes/odr-type-clash.ll` is what LLVM 22 makes of
//! `a.ll` and `b.ll`.

use clonescope::protocol::*;
use clonescope::run::Session;

use crate::support::{clonescope, path, scratch, snapshot, transcript};

fn module(name: &str) -> String {
    std::fs::read_to_string(path(&format!("clashes/{name}.ll"))).unwrap()
}

fn diagnose(modules: &[String]) -> Run {
    let named =
        |(text, index): (&String, _)| NamedText { name: format!("{index}.ll"), text: text.clone().into() };
    let job = Job {
        input: Some(modules[0].clone().into()),
        settings: Settings { operation: Operation::Diagnose, ..Settings::default() },
        ..Job::default()
    };
    let mut session = Session::default();
    session.answer(Request::Others(modules[1..].iter().zip(1..).map(named).collect()));
    match session.answer(Request::Run(job)) {
        Report::Run(run) => *run,
        other => panic!("the wrong report: {other:?}"),
    }
}

/// The evidence of the one diagnosis, and whether that is an error.
fn clash(modules: &[String]) -> (String, bool) {
    let [diagnosis] = &diagnose(modules).diagnoses[..] else { panic!("not one diagnosis") };
    (diagnosis.evidence.iter().map(|sentence| plain(sentence) + "\n").collect(), diagnosis.is_error)
}

#[test]
fn the_order_decides_which_type_is_kept_and_what_breaks() {
    let mut told = String::new();
    for files in [
        &["clashes/a.ll", "clashes/b.ll"][..],
        &["clashes/b.ll", "clashes/a.ll"],
        &["causes/odr-type-clash.ll"],
    ] {
        told += &format!(
            "$ check {}\n{}\n",
            files.join(" "),
            transcript(&clonescope(&[&["check"], files].concat(), ""))
        );
    }
    snapshot(&path("clashes/check.out"), &told);
}

#[test]
fn what_compilers_describe_only_on_demand_is_no_clash() {
    let method = "!90 = !DISubprogram(name: \"get\", scope: !22, type: !15, spFlags: 0)\n";
    let constant = "!91 = !DIDerivedType(tag: DW_TAG_member, name: \"n\", scope: !22, baseType: !17, flags: DIFlagStaticMember)\n";
    let richer = module("b").replace("!{!24, !25}", "!{!91, !24, !90, !25}").replace("b.cpp", "../b.cpp")
        + method
        + constant;
    let declared =
        module("a").replace("size: 64, flags: DIFlagTypePassByValue, elements: !22", "flags: DIFlagFwdDecl");
    let as_class = module("a").replace("structure_type", "class_type");
    for modules in [[module("b"), richer], [declared, module("b")], [as_class, module("b")]] {
        assert_eq!(diagnose(&modules).diagnoses, []);
    }
}

#[test]
fn types_of_one_size_can_clash_too() {
    for (old, new, difference) in [
        (
            "name: \"w\"",
            "name: \"z\"",
            "has the member “z” of 64 bits at offset 64 in place of the member “w”",
        ),
        ("DW_ATE_signed", "DW_ATE_float", "gives another type to the member “v”"),
        ("!{!24, !25}", "!{!24}", "lacks the member “w”"),
    ] {
        let (evidence, is_error) = clash(&[module("b"), module("b").replace(old, new)]);
        assert!(evidence.contains(difference) && !is_error, "{evidence}");
    }
}

#[test]
fn a_later_definition_breaks_the_records_of_a_module_that_only_declares_the_type() {
    let declared = module("b").replace("flags: DIFlagTypePassByValue, elements: !23", "flags: DIFlagFwdDecl");
    let (evidence, is_error) = clash(&[declared, module("a")]);
    assert!(evidence.contains("the type from 1.ll") && is_error, "{evidence}");
}

#[test]
fn many_modules_with_one_clash_are_one_diagnosis() {
    let modules: Vec<String> = (0..200).map(|index| module(if index == 0 { "a" } else { "b" })).collect();
    let run = diagnose(&modules);
    assert!(
        run.verdict.tone == Tone::Bad && run.verdict.headline.contains("breaks 398 fragments"),
        "{:?}",
        run.verdict
    );
    assert!(clash(&modules).0.contains("In 1.ll and 198 more modules"));
}

#[test]
fn a_module_that_cannot_be_read_is_named_and_stops_no_other() {
    let broken = scratch("clashes").join("broken.ll");
    std::fs::write(&broken, "define").unwrap();
    let told =
        transcript(&clonescope(&["check", "clashes/a.ll", broken.to_str().unwrap(), "clashes/b.ll"], ""));
    assert!(told.contains("broken.ll:1:") && told.contains("_ZTS4Cell"), "{told}");

    let titles: Vec<String> = diagnose(&[module("a"), "define".into(), module("b")])
        .diagnoses
        .iter()
        .map(|each| plain(&each.title))
        .collect();
    assert!(titles.len() == 2 && titles.iter().any(|title| title.contains("1.ll")), "{titles:?}");
}

#[test]
fn in_a_linked_module_the_clash_is_named_only_if_the_type_comes_from_another_unit() {
    let causes = |text: String| {
        let diagnosis = diagnose(&[text]).diagnoses.swap_remove(0);
        (
            diagnosis.causes.into_iter().map(|note| note.name).collect::<Vec<_>>().join(" "),
            diagnosis.is_proved,
        )
    };
    let linked = std::fs::read_to_string(path("causes/odr-type-clash.ll")).unwrap();
    let in_header =
        linked.replace("\"Cell\", file: !1", "\"Cell\", file: !DIFile(filename: \"c.h\", directory: \"\")");
    assert_eq!(causes(linked.clone()), ("odr-type-clash".into(), true));
    assert_eq!(causes(in_header), ("odr-type-clash bad-fragment".into(), false));
    assert_eq!(causes(linked.replace(", identifier: \"_ZTS4Cell\"", "")), ("bad-fragment".into(), true));

    let repaired = clonescope(&["repair", "causes/odr-type-clash.ll"], "");
    assert!(repaired.status.success());
    assert_eq!(String::from_utf8_lossy(&repaired.stdout).matches("DW_OP_LLVM_fragment").count(), 2);
}

#[test]
fn a_class_and_a_struct_are_merged_only_up_to_llvm_13() {
    let class = module("a").replace("structure_type", "class_type");
    let status =
        |release| clonescope(&["check", "-", "clashes/b.ll", "--llvm", release], &class).status.code();
    assert_eq!(["13", "14"].map(status), [Some(1), Some(0)]);
}
