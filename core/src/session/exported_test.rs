//! A module with a finding, as an LLVM-style test. It expects the result that the fix gives.

use std::fmt::Write;

use super::Task;
use super::analysis::{Analysis, Essence};
use super::survey::{again, marks_under, remedies};
use crate::protocol::{Operation, Remedy, plain, shell_word};
use crate::strings::visible;
use crate::transform::release::{Behaviour, Fix, Release};

pub fn with_checks(task: &Task, module: &str, finding: Essence) -> String {
    let Some(faulty) = again(task, task.behaviour) else { return module.into() };
    let index = faulty.essences().iter().position(|essences| essences.contains(&finding)).unwrap_or(0);
    let mut test = String::new();
    if let Some((finding, _)) = faulty.findings().get(index) {
        // A name in the title must not end the comment, or read as a directive.
        _ = writeln!(test, "; {}", visible(plain(&finding.title)).replace(':', ","));
    }
    let fixed = fixed_behaviour(task, &faulty, index)
        .and_then(|behaviour| Some((behaviour, again(&Task { behaviour, ..task.clone() }, behaviour)?)));
    let expected = match &fixed {
        Some((behaviour, fixed)) => {
            _ = writeln!(test, "; Passes with `clonescope test {}`.", options(*behaviour));
            if fixed.texts != faulty.texts {
                _ = writeln!(test, "; Fails with `clonescope test {}`.", options(task.behaviour));
            }
            fixed
        }
        None => {
            _ = writeln!(
                test,
                "; No fix removes this, so the checks record the fault, under `clonescope test {}`.",
                options(task.behaviour)
            );
            &faulty
        }
    };
    _ = writeln!(test, "\n; RUN: {} | FileCheck %s\n; END.\n\n{module}", command(task));

    let result = String::from_utf8_lossy(expected.texts[1].as_deref().unwrap_or_default());
    for (index, line) in result.trim().lines().enumerate() {
        let directive = if index == 0 { "CHECK" } else { "CHECK-NEXT" };
        _ = match line {
            "" => writeln!(test, "; CHECK-EMPTY:"),
            _ if line.contains("[[") || line.contains("{{") => {
                writeln!(test, "; {directive}{{LITERAL}}: {line}")
            }
            _ => writeln!(test, "; {directive}: {line}"),
        };
    }
    test + "; CHECK-NOT: {{.}}\n"
}

fn fixed_behaviour(task: &Task, faulty: &Analysis, finding: usize) -> Option<Behaviour> {
    let mut search = remedies(task, faulty);
    while !search.advance(|behaviour| marks_under(task, behaviour)) {}
    match search.known().get(finding)? {
        Remedy::Fixes(names) => names
            .iter()
            .try_fold(task.behaviour, |behaviour, name| Some(behaviour.switched(name.parse().ok()?, true))),
        Remedy::Release(major) => {
            Some(Behaviour::new(Release::new(*major).ok()?, &[], &[], task.behaviour.odr))
        }
        Remedy::None => None,
    }
}

/// `--llvm 6 --with pin-compile-units`
fn options(behaviour: Behaviour) -> String {
    let switched =
        Fix::ALL.iter().filter(|fix| behaviour.has(**fix) != fix.is_standard_in(behaviour.release));
    let switches =
        switched.map(|&fix| format!(" --with{} {fix}", if behaviour.has(fix) { "" } else { "out" }));
    format!(
        "--llvm {}{}{}",
        behaviour.release,
        switches.collect::<String>(),
        if behaviour.odr { " --odr" } else { "" }
    )
}

fn command(task: &Task) -> String {
    let word = |word: &str| shell_word(word).replace('%', "%%");
    match &task.operation {
        Operation::Passes { passes, twice } => format!(
            "opt -S -disable-verify{}{} {} < %s",
            if task.behaviour.odr { "" } else { " -disable-debug-info-type-map" },
            if *twice { " -run-twice" } else { "" },
            word(&format!("-passes={}", passes.join(","))),
        ),
        clone => clone.clone_options().iter().fold("clonescope clone %s".into(), |line, (flag, value)| {
            format!("{line} {flag} {}", word(value))
        }),
    }
}
