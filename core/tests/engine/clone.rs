//! Cloning, held against what real LLVM gave.

use std::fmt::Write;

use clonescope::format::text::{self, Numbering, ParseOptions};
use clonescope::ir::{Context, Kind};
use clonescope::transform::clone::{self, CloneCall, Finder};
use clonescope::transform::release::{Behaviour, Fix, Release};

use crate::support::{assert_matches_file, clonescope, path, transcript};

fn stdout(arguments: &[&str], input: &str) -> String {
    String::from_utf8(clonescope(arguments, input).stdout).unwrap()
}

/// The provenance lines of a clone, in the short form of `recorded.txt`.
pub fn provenance(file: &str, input: &str, options: &[&str]) -> String {
    let output = stdout(&[&["clone", file, "--provenance"], options].concat(), input);
    let mut answer = String::new();
    for line in output.split_once("; provenance\n").unwrap().1.lines() {
        match line.split([' ', '!']).filter(|word| !word.is_empty()).collect::<Vec<_>>()[1..] {
            ["summary:", ..] => {}
            ["mutated:", ref numbers @ ..] => {
                numbers.iter().for_each(|number| _ = write!(answer, " m{number}"))
            }
            [_, _, _, fate, ref number @ ..] => _ = write!(answer, " {}{}", &fate[..1], number.concat()),
            _ => panic!("strange line: {line}"),
        }
    }
    answer
}

#[test]
fn every_example_is_cloned_as_each_release_does() {
    let (recorded, mut file, mut count) =
        (std::fs::read_to_string(path("clones/recorded.txt")).unwrap(), String::new(), 0);
    for line in recorded.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [releases, options, expected] = line.split('|').collect::<Vec<_>>()[..] else {
            file = format!("examples/{line}");
            continue;
        };
        for range in releases.trim().split(',') {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            for release in first.parse::<u8>().unwrap()..=last.parse().unwrap() {
                assert_eq!(
                    provenance(
                        &file,
                        "",
                        &format!("--llvm {release}{options}").split_whitespace().collect::<Vec<_>>()
                    ),
                    expected,
                    "{file} --llvm {release}{options}"
                );
                count += 1;
            }
        }
    }
    assert!(count > 1000, "only {count} answers were compared");
}

/// The expected files are LLVM 22's own output.
#[test]
fn each_operation_gives_llvms_text() {
    let input = std::fs::read_to_string(path("clones/partial.ll")).unwrap();
    for (name, options) in [
        ("module", ""),
        ("only", "--only step"),
        ("function", "--function step"),
        ("argument", "--function step --arg 0=0"),
        ("block", "--function step --block loop"),
        ("fresh", "--function step --mode DifferentModule"),
    ] {
        let arguments: Vec<&str> =
            ["clone", "-", "--provenance"].into_iter().chain(options.split_whitespace()).collect();
        assert_matches_file(&path(&format!("clones/partial.{name}.txt")), &stdout(&arguments, &input));
    }
}

/// The expected files are LLVM 22's own output.
#[test]
fn what_the_cloner_does_not_map_stays_shared() {
    for name in ["block-address", "valueless-record"] {
        let input = std::fs::read_to_string(path(&format!("clones/{name}.ll"))).unwrap();
        let cloned = stdout(&["clone", "-", "--provenance", "--function", "f"], &input);
        assert_matches_file(&path(&format!("clones/{name}.txt")), &cloned);
    }
}

/// The expected files are LLVM 12's own output.
#[test]
fn a_search_that_skips_what_was_seen_pins_what_a_fresh_one_does() {
    for name in ["unit-entered-later", "unit-never-entered"] {
        let input = std::fs::read_to_string(path(&format!("clones/{name}.ll"))).unwrap();
        let cloned = stdout(&["clone", "-", "--provenance", "--llvm", "12"], &input);
        assert_matches_file(
            &path(&format!("clones/{name}.txt")),
            cloned.split_once("; provenance\n").unwrap().1,
        );
    }
}

#[test]
fn a_request_that_does_not_fit_the_module_is_refused() {
    for (options, message) in [
        ("--function stp", "no function definition named `stp`; did you mean `step`?"),
        ("--function step --block lop", "did you mean `loop`?"),
        ("--function step --arg 2=0", "has no argument 2"),
        ("--function step --arg 0=null", "argument 0: `null` is not a value of type `i32`"),
        ("--function step --arg 1=@missing", "`@missing` is not defined"),
        (
            "--function step --mode same-true",
            "LLVM 22 has no mode `same-true`; its modes are LocalChangesOnly",
        ),
        ("--no-parent", "`--no-parent` needs `--function`"),
        ("--function step --no-parent", "needs a `--mode` that stays in the module"),
        ("--function step --mode ClonedModule --remap-named", "needs a clone that stays in the module"),
        ("--function step --pin 999", "the input has no node `!999` to pin"),
        ("--function step --pin step", "`--pin` takes the number of a node"),
        ("--only nothing", "no global named `nothing`"),
        ("--with pin-compile-unit", "did you mean `pin-compile-units`?"),
        ("--llvm 4", "from 5 to 22"),
    ] {
        let arguments: Vec<&str> =
            ["clone", "clones/partial.ll"].into_iter().chain(options.split(' ')).collect();
        let told = transcript(&clonescope(&arguments, ""));
        assert!(told.contains(message) && told.ends_with("[status 2]\n"), "{options}: {told}");
    }
}

#[test]
fn an_abort_is_reported_with_its_place_and_the_clone_is_still_printed() {
    let arguments =
        ["clone", "examples/imported-global-variable.ll", "--llvm", "7", "--without", "accept-any-import"];
    let told = transcript(&clonescope(&arguments, ""));
    assert!(told.contains("define ") && told.ends_with("[status 1]\n"), "{told}");
    assert!(told.contains("imported-global-variable.ll:31:1: error: LLVM would have aborted here"), "{told}");
}

#[test]
fn switching_a_fix_that_a_redesign_replaced_says_so() {
    let told = transcript(&clonescope(
        &["clone", "examples/plain-graph.ll", "--without", "search-every-function"],
        "",
    ));
    assert!(
        told.contains("`search-every-function` changes nothing here") && told.contains("LLVM 5 to 12"),
        "{told}"
    );
}

/// These two fixes mend what no finding speaks of.
#[test]
fn a_clone_in_the_same_module_gets_its_own_loop_id_and_atom_groups() {
    let input = std::fs::read_to_string(path("clones/partial.ll")).unwrap();
    let groups = |switch| {
        stdout(&["clone", "-", "--function", "step", switch, "renumber-atom-groups"], &input)
            .matches("atomGroup: 4")
            .count()
    };
    assert_eq!([groups("--without"), groups("--with")], [2, 1]);

    let plain = "define void @f() {\n  ret void, !llvm.loop !0\n}\n!0 = distinct !{!0}";
    let loops = |switch| {
        stdout(&["clone", "-", "--function", "f", "--llvm", "19", switch, "always-map-metadata"], plain)
            .matches("distinct")
            .count()
    };
    assert_eq!([loops("--without"), loops("--with")], [1, 2]);
}

#[test]
fn the_finder_goes_into_retained_nodes_only_with_its_fix() {
    let text = std::fs::read(path("examples/retained-only-variable.ll")).unwrap();
    let mut ctx = Context::default();
    let module = text::parse(&mut ctx, &text, ParseOptions::default()).unwrap().module;
    let types = |behaviour| {
        let mut finder = Finder::new(behaviour);
        finder.module(&ctx, &module);
        finder.types.iter().map(|&node| ctx.meta.kind(node)).collect::<Vec<_>>()
    };
    assert_eq!(types(Behaviour::default().switched(Fix::SearchRetainedNodes, false)), [Kind::SubroutineType]);
    assert_eq!(types(Behaviour::default())[..2], [Kind::SubroutineType, Kind::CompositeType]);
}

#[test]
fn long_chains_and_cycles_need_no_stack() {
    const LENGTH: usize = 30_000;
    let mut text = String::from("define void @f() !dbg !0 {\n  ret void, !dbg !2, !ring !3\n}\n");
    text += "!0 = distinct !DISubprogram(name: \"f\")\n!1 = distinct !{}\n";
    for link in 1..=LENGTH {
        let (location, tuple) = (2 * link, 2 * link + 1);
        let (call_site, next) =
            if link < LENGTH { (format!("!{}", location + 2), tuple + 2) } else { ("null".into(), 3) };
        _ = writeln!(text, "!{location} = !DILocation(line: {link}, scope: !0, inlinedAt: {call_site})");
        _ = writeln!(text, "!{tuple} = !{{!{next}, {}}}", if link == 1 { "!1" } else { "null" });
    }
    let copies = move |release| {
        let mut ctx = Context::default();
        let module = text::parse(&mut ctx, text.as_bytes(), ParseOptions::default()).unwrap().module;
        let cloned = clone::run(
            &mut ctx,
            &module,
            &CloneCall::Module { only: None },
            Behaviour::of(Release::new(release).unwrap()),
            &mut Default::default(),
        );
        Numbering::of(&ctx, &cloned.module)
            .nodes()
            .iter()
            .filter(|&&node| cloned.lineage.origin(node).is_some())
            .count()
    };
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    assert_eq!(
        small_stack.spawn(move || [7, 22].map(copies)).unwrap().join().unwrap(),
        [LENGTH + 1, 2 * LENGTH + 2]
    );
}
