//! Permalinks. The links in tests/links have been released, and must open for good.

use base64::Engine;
use clonescope::limits::LINK_BYTES;
use clonescope::link::{LinkError, View, editable_text};
use clonescope::protocol::*;

const PLAIN: &str = include_str!("../../../tests/links/v1-plain.txt").trim_ascii();
const FULL: &str = include_str!("../../../tests/links/v1-full.txt").trim_ascii();

fn pack(json: &[u8]) -> String {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(json, 1);
    format!("#v1/{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed))
}

#[test]
fn a_plain_link_opens() {
    let settings = Settings { llvm: 6, with: vec!["pin-compile-units".into()], ..Settings::default() };
    let view = View { input: "!n = !{!0}\n!0 = !{!\"é\"}\n".into(), settings, ..View::default() };
    assert_eq!(View::from_fragment(PLAIN), Ok(view));
}

#[test]
fn a_link_with_every_field_and_an_unknown_one_opens() {
    let operation = Operation::CloneFunction {
        function: Some("f".into()),
        mode: Some("GlobalChanges".into()),
        constants: vec![(1, "7".into())],
        caller: Default::default(),
    };
    let view = View {
        name: "a.ll".into(),
        input: "a".into(),
        second: "b".into(),
        settings: Settings {
            focus: None,
            operation,
            llvm: 13,
            with: vec![],
            without: vec!["pin-inlined-types".into()],
            odr: true,
        },
        selection: Some(Target::Line(Side::Result, 3)),
        step: Some(2),
        graph: GraphQuery {
            overview: false,
            step: None,
            expand: vec!["@f".into()],
            reveal: Some("in:4".into()),
            spotlight: Vec::new(),
            search: "x".into(),
            kind: Some("Location".into()),
            fate: Some(Fate::Copied),
        },
        tab: "Findings".into(),
        ..View::default()
    };
    assert_eq!(View::from_fragment(FULL).as_ref(), Ok(&view));
    assert_eq!(View::from_fragment(&view.to_fragment().unwrap()), Ok(view));
}

#[test]
fn every_operation_keeps_its_spelling() {
    for (json, operation) in [
        (r#"{"clone-module":{"only":["f"]}}"#, Operation::CloneModule { only: Some(vec!["f".into()]) }),
        (
            r#"{"clone-block":{"block":"b"}}"#,
            Operation::CloneBlock { function: None, block: Some("b".into()) },
        ),
        (
            r#"{"passes":{"passes":["verify"],"twice":true}}"#,
            Operation::Passes { passes: vec!["verify".into()], twice: true },
        ),
        (r#""compare""#, Operation::Compare),
        (r#"{"pass-log":{"pass":3}}"#, Operation::PassLog { pass: 3 }),
    ] {
        let link = pack(format!(r#"{{"settings":{{"llvm":22,"operation":{json}}}}}"#).as_bytes());
        assert_eq!(View::from_fragment(&link).unwrap().settings.operation, operation);
    }
}

#[test]
fn every_prefix_of_a_link_is_cut_short() {
    for length in "#v1/".len()..FULL.len() {
        assert_eq!(View::from_fragment(&FULL[..length]), Err(LinkError::Truncated), "at {length}");
    }
}

#[test]
fn a_changed_letter_never_opens_another_view() {
    let original = View::from_fragment(FULL).unwrap();
    for at in "#v1/".len()..FULL.len() {
        let damaged = format!("{}A{}", &FULL[..at], &FULL[at + 1..]);
        assert!(View::from_fragment(&damaged).ok().is_none_or(|view| view == original), "at {at}");
    }
}

#[test]
fn a_refusal_says_which_kind() {
    let refusal = |fragment: &str| View::from_fragment(fragment).unwrap_err();
    assert_eq!(refusal("#top"), LinkError::NotALink);
    assert_eq!(refusal("#v2/anything"), LinkError::Newer);
    assert_eq!(refusal(&pack(br#"{"settings":{"llvm":22,"operation":"fly"}}"#)), LinkError::Newer);
    assert_eq!(refusal(&format!("{PLAIN}).")), LinkError::Corrupt);
    assert_eq!(refusal(&pack(&vec![b' '; LINK_BYTES + 1])), LinkError::TooLarge);
}

#[test]
fn a_byte_that_is_not_utf8_becomes_its_escape() {
    assert_eq!(editable_text(b"!\"caf\xE9\""), r#"!"caf\E9""#);
}

#[test]
fn two_modules_and_a_pass_of_a_log_link_to_their_comparison() {
    let run =
        |arguments: &[&str]| crate::support::clonescope(&[&["link", "--base", ""], arguments].concat(), "");
    let view = |arguments: &[&str]| {
        View::from_fragment(String::from_utf8(run(arguments).stdout).unwrap().trim_end()).unwrap()
    };
    let files = ["transformations/calls.ll", "transformations/calls.inlined.ll"];
    let pair = view(&files);
    assert_eq!([pair.name, pair.second_name], ["calls.ll", "calls.inlined.ll"]);
    assert_eq!([pair.input, pair.second], ["calls", "calls.inlined"].map(crate::transformations::module));

    let pass = view(&["--log", "diffs/passes.log", "--pass", "3"]);
    assert_eq!(pass.second_name, "After SimplifyCFGPass on is_blank");
    assert!(crate::diff::report(&pass.input, &pass.second).contains("2 instructions lost their !dbg"));
    assert_eq!([pair.settings.operation, pass.settings.operation], [Operation::Compare, Operation::Compare]);
    for arguments in [
        &[files[0], files[1], "--function", "total"][..],
        &[files[0], "--pass", "1"],
        &["--log", "diffs/passes.log"],
        &["--log", "diffs/passes.log", "--pass", "1"],
    ] {
        assert_eq!(run(arguments).status.code(), Some(2), "{arguments:?}");
    }
}
