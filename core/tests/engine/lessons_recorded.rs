//! Each run that a lesson speaks of is held against what real LLVM gave, in `lessons/recorded.txt`.

use crate::clone::provenance;
use crate::lessons::{open, steps};
use crate::support::{clonescope, path};
use clonescope::lesson::settings_of;
use clonescope::link::View;
use clonescope::protocol::{Operation, Run};
use std::collections::BTreeMap;

#[test]
fn what_lessons_say_of_llvm_is_what_it_did() {
    let recorded = std::fs::read_to_string(path("lessons/recorded.txt")).unwrap();
    let recorded: BTreeMap<_, _> = recorded.lines().filter_map(|line| line.split_once(" => ")).collect();
    let (mut complaints, mut compared) = (Vec::new(), 0);
    for (key, (view, run)) in runs() {
        let Some(ours) = answer(&view, &run) else { continue };
        match recorded.get(key.as_str()) {
            Some(&"unreadable") => {}
            // LLVM's first error is one of those that we give.
            Some(&theirs) if ours.split(" | ").any(|ours| ours == theirs) => compared += 1,
            Some(theirs) => complaints.push(format!("{key}: LLVM gave {theirs}, and we give {ours}")),
            None => complaints.push(format!("{key}: nothing is recorded")),
        }
    }
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
    assert!(compared > 150, "only {compared} runs were compared");
}

/// Those of released behaviour, by their command. An input that a task has edited has its step's name.
fn runs() -> BTreeMap<String, (View, Run)> {
    let mut runs = BTreeMap::new();
    for (name, step, opening) in steps() {
        let (solved, solution) = step.solution(&opening.input);
        let goals = step.challenge.iter().flat_map(|challenge| &challenge.items);
        let goals =
            goals.flat_map(|item| settings_of(&item.claim, &solution)).map(|settings| (&solved, settings));
        let claims = step.claims.iter().flat_map(|claim| settings_of(claim, &step.settings));
        let claims = claims.chain([step.settings.clone()]).map(|settings| (&opening.input, settings));
        for (input, settings) in goals
            .chain(claims)
            .filter(|(_, settings)| settings.with.is_empty() && settings.without.is_empty())
        {
            let file = if *input == opening.input { &opening.name } else { &name };
            let view = View { input: input.clone(), settings, others: Vec::new(), ..opening.clone() };
            let (_, run) = open(&view);
            let command = run.commands.as_ref().unwrap().result.with_files(file, "");
            runs.insert(command["clonescope ".len()..].into(), (view, run));
        }
    }
    runs
}

/// Nothing where the lesson shows LLVM's own output, or a pass that LLVM does not have.
fn answer(view: &View, run: &Run) -> Option<String> {
    let result = String::from_utf8_lossy(run.outcome.as_ref()?.result.text.as_ref()?);
    match &view.settings.operation {
        Operation::CloneModule { .. } | Operation::CloneFunction { .. } => {
            let command = run.commands.as_ref()?.result.with_files("input", "");
            let verifies = clonescope(&["check", "-"], &*result).status.success();
            let options: Vec<_> = command.split(' ').skip(3).collect();
            Some(format!(
                "{}{}",
                if verifies { "ok" } else { "broken" },
                provenance("-", &view.input, &options)
            ))
        }
        Operation::Passes { passes, .. }
            if ["deadargelim", "instcombine-sink"].contains(&passes[0].as_str()) =>
        {
            let calls = result
                .lines()
                .filter_map(|line| line.split_once("call void @llvm.dbg.")?.1.split_once("(metadata "));
            let values = calls.filter_map(|(_, operands)| {
                operands.split([',', ' ']).nth(usize::from(!operands.starts_with('!')))
            });
            Some(
                values
                    .map(|value| if value.starts_with('!') { "!{}" } else { value })
                    .collect::<Vec<_>>()
                    .join(" "),
            )
        }
        Operation::Diagnose => {
            let errors: Vec<_> =
                run.diagnoses.iter().flat_map(|diagnosis| diagnosis.llvm_says.clone()).collect();
            Some(if errors.is_empty() { "ok".into() } else { errors.join(" | ") })
        }
        _ => None,
    }
}
