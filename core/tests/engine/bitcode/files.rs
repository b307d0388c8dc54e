//! The files that hold bitcode, and choosing among their modules.

use clonescope::protocol::{Job, Opened, Report, Request, Run, Tone, Upload, is_binary};
use clonescope::run::Session;

use super::{recorded, said};
use crate::support::{clonescope, path, scratch, transcript};

const FOLDER: &str = "bitcode/recorded/files";

fn command(verb: &str, file: &str) -> String {
    transcript(&clonescope(&[verb, &format!("{FOLDER}/{file}")], "")).replace(&format!("{FOLDER}/"), "")
}

fn open(bytes: Vec<u8>, member: Option<&str>) -> Opened {
    let request = Request::Open(Upload { bytes, member: member.map(String::from) });
    let Report::Open(opened) = Session::default().answer(request) else { panic!("another report") };
    *opened
}

fn run(session: &mut Session, input: Option<Vec<u8>>) -> Run {
    let Report::Run(run) = session.answer(Request::Run(Job { input, ..Job::default() })) else {
        panic!("another report")
    };
    *run
}

#[test]
fn a_module_is_found_in_whatever_holds_it() {
    let files =
        ["wrapped.bc", "thin-lto.o", "fat-lto.o", "elf.o", "coff.obj", "mach-o.o", "wasm.o", "answer.rlib"];
    for file in files {
        let bytes = recorded(&format!("files/{file}"));
        assert!(is_binary(&bytes[..8]), "{file}");
        let printed = said("print", &bytes);
        assert!(
            printed.contains("@answer(")
                && printed.contains("ret i32 42")
                && printed.ends_with("[status 0]\n"),
            "{file}: {printed}"
        );
    }
}

#[test]
fn a_file_without_a_module_says_how_to_get_one() {
    let cures = [
        ("native.o", "-emit-llvm"),
        ("marker.o", "-emit-llvm"),
        ("thin.a", "`llvm-ar t`"),
        ("index.bc", "object files"),
    ];
    for (file, cure) in cures {
        for said in ["print", "check"].map(|verb| command(verb, file)) {
            assert!(said.contains(cure) && said.ends_with("[status 2]\n"), "{said}");
        }
    }
}

#[test]
fn a_member_is_chosen_by_its_name_or_number() {
    let choices = [
        ("mixed.a(broken.bc)", "@f.copy"),
        ("mixed.a(2)", "@f.copy"),
        ("mixed.a(elf.o#2)", "@answer"),
        ("two-modules.bc(1)", "@answer"),
        ("two-modules.bc(2)", "@f.copy"),
        ("universal.o(aarch64)", "arm64-apple"),
        ("universal.o(x86_64)", "x86_64-apple"),
        ("mixed.a", "error: it holds 3 modules: `elf.o#1`, `broken.bc`, `elf.o#2`"),
        ("mixed.a(brokn.bc)", "did you mean `broken.bc`?"),
        ("mixed.a(0)", "error: it holds no module `0`"),
        ("../../broken.ll(1)", "error: this is text, which has no members"),
    ];
    for (file, expected) in choices {
        for said in ["print", "clone"].map(|verb| command(verb, file)) {
            assert!(said.contains(expected), "{file}: {said}");
        }
    }
}

#[test]
fn check_takes_every_member() {
    let said = command("check", "mixed.a");
    assert!(said.contains("mixed.a(broken.bc):8:1: ") && said.ends_with("[status 1]\n"), "{said}");
    assert!(said.contains("mixed.a has no bitcode in 1 of its files"), "{said}");
    assert!(command("check", "mixed.a(1)").ends_with("[status 0]\n"));
}

#[test]
fn a_damaged_member_does_not_hide_the_others() {
    let mut archive = recorded("files/mixed.a");
    let first = archive.windows(4).position(|bytes| bytes == b"BC\xC0\xDE").unwrap();
    archive[first + 4] = 0xff;
    let said = said("check", &archive);
    assert!(said.contains("<stdin>(elf.o#1): error: the bitcode is damaged"), "{said}");
    assert!(said.contains("<stdin>(broken.bc):8:1: ") && said.ends_with("[status 2]\n"), "{said}");
    let opened = open(archive, None);
    assert!(opened.error.is_some() && opened.text.is_none() && opened.members.len() == 3);
}

#[test]
fn no_output_replaces_a_binary_input() {
    let archive = scratch("binary-input").join("lib.a");
    std::fs::copy(path(&format!("{FOLDER}/mixed.a")), &archive).unwrap();
    let (file, member) = (archive.to_str().unwrap(), format!("{}(1)", archive.display()));
    for command in [&["print"][..], &["clone"], &["opt", "-S"], &["diff", "examples/debug-records.ll"]] {
        let said = transcript(&clonescope(&[command, &[&member, "-o", file]].concat(), ""));
        assert!(said.contains("would overwrite the input"), "{command:?}: {said}");
    }
    assert_eq!(std::fs::read(archive).unwrap(), recorded("files/mixed.a"));
}

#[test]
fn a_session_opens_a_file_as_text() {
    let opened = open(recorded("releases/9.bc"), None);
    let expected = String::from_utf8(recorded("releases/9.ll")).unwrap();
    assert_eq!(opened.text.unwrap(), expected.split_once('\n').unwrap().1.as_bytes());
    assert_eq!((opened.producer.as_deref(), opened.release), (Some("LLVM 9.0.0"), Some(9)));
    assert_eq!((opened.members, opened.member, opened.note, opened.error), (vec![], None, None, None));

    assert!(open(recorded("files/answer.rlib"), None).producer.unwrap().contains("-rust-"));
    assert_eq!(open(b"text".into(), None), Opened { text: Some(b"text".into()), ..Opened::default() });
    assert!(open(recorded("files/native.o"), None).error.unwrap().contains("-emit-llvm"));

    for (wanted, member) in [(None, "elf.o#1"), (Some("broken.bc"), "broken.bc")] {
        let opened = open(recorded("files/mixed.a"), wanted);
        assert_eq!(opened.members, ["elf.o#1", "broken.bc", "elf.o#2"]);
        assert_eq!(opened.member.as_deref(), Some(member));
        assert_eq!(String::from_utf8(opened.text.unwrap()).unwrap().contains("@f.copy"), wanted.is_some());
    }
}

#[test]
fn a_job_on_bitcode_is_one_on_its_text() {
    let bitcode = recorded("files/broken.bc");
    let text = open(bitcode.clone(), None).text;
    let [of_bitcode, of_text] = [Some(bitcode), text].map(|input| run(&mut Session::default(), input));
    assert!(of_text.outcome.is_some() && !of_text.diagnostics.is_empty());
    assert_eq!(of_bitcode, of_text);
}

#[test]
fn a_job_on_unreadable_bitcode_is_refused_and_so_is_the_next() {
    let mut session = Session::default();
    for input in [Some(recorded("files/broken.bc")[..100].to_vec()), None] {
        let run = run(&mut session, input);
        assert_eq!((run.verdict.tone, run.outcome), (Tone::Bad, None));
        assert!(format!("{:?}", run.verdict.detail).contains("cut short"), "{:?}", run.verdict);
    }
}
