//! The manual's tables, held to the code.

use std::fmt::Write;

use clonescope::release::{Area, Fix};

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
