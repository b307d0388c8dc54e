//! The manual's tables, held to the code.

use std::fmt::Write;

use clonescope::transform::release::{Area, Fix};

use crate::support::{path, snapshot};

#[test]
fn the_table_of_fixes_is_the_engines() {
    let page = path("../docs/releases.md");
    let written = std::fs::read_to_string(&page).unwrap();
    let mut expected = written.split("\n## ").next().unwrap().trim_end().to_owned() + "\n";
    for fixes in Fix::ALL.chunk_by(|a, b| a.area() == b.area()) {
        let heading = match fixes[0].area() {
            Area::Cloning => "Cloning",
            Area::RunTwice => "`opt -run-twice`",
            Area::DeadArguments => "Dead arguments",
            Area::Sinking => "Sinking",
            Area::Salvaging => "Salvaging",
            Area::DeadDebugInfo => "Dead debug info",
        };
        _ = writeln!(expected, "\n## {heading}\n\n| Fix | From | With it |\n|---|---|---|");
        for fix in fixes {
            let since = fix.since().map_or("none".into(), |release| release.to_string());
            _ = writeln!(expected, "| `{fix}` | {since} | {} |", fix.summary());
        }
    }
    snapshot(&page, &expected);
}

#[test]
fn each_limit_is_in_the_table_with_its_value() {
    let page = std::fs::read_to_string(path("../docs/limits.md")).unwrap().replace(',', "");
    let source = include_str!("../../src/limits.rs");
    let constants: Vec<_> =
        source.lines().filter_map(|line| line.strip_prefix("pub const ")?.split_once(':')).collect();
    assert_eq!(page.lines().filter(|line| line.starts_with("| `")).count(), constants.len());
    for (name, rest) in constants {
        let written = rest.split_once("= ").unwrap().1.trim_end_matches(';').replace('_', "");
        let value =
            written.strip_suffix(" << 20").map_or(written.clone(), |mebibytes| format!("{mebibytes} MiB"));
        assert!(page.contains(&format!("| `{name}` | {value} |")), "{name} is {value}");
    }
}
