//! The session, through requests alone, as the page uses it.

use clonescope::protocol::*;
use clonescope::run::Session;

use crate::diff::{edited, example};
use crate::support::{files, path};

#[derive(Default)]
pub struct Page(pub Session);

macro_rules! ask {
    ($page:expr, $name:ident $(, $argument:expr)?) => {
        match $page.0.answer(Request::$name$(($argument))?) {
            Report::$name(answer) => answer,
            other => panic!("the wrong report: {other:?}"),
        }
    };
}
pub(crate) use ask;

pub fn settings(llvm: u8, operation: Operation) -> Settings {
    Settings { llvm, operation, ..Settings::default() }
}

pub fn function(name: &str, mode: Option<&str>) -> Operation {
    Operation::CloneFunction {
        function: Some(name.into()),
        mode: mode.map(Into::into),
        constants: Vec::new(),
        caller: Default::default(),
    }
}

pub fn passes(names: &[&str], twice: bool) -> Operation {
    Operation::Passes { passes: names.iter().map(|&name| name.into()).collect(), twice }
}

impl Page {
    pub fn run(&mut self, input: &str, settings: Settings) -> Run {
        *ask!(self, Run, Job { input: Some(input.into()), second: None, settings })
    }

    pub fn run_on_pair(&mut self, texts: [&str; 2], settings: Settings) -> Run {
        let [input, second] = texts.map(|text| Some(text.into()));
        *ask!(self, Run, Job { input, second, settings })
    }

    pub fn open(input: &str, llvm: u8, operation: Operation) -> (Self, Run) {
        let mut page = Self::default();
        let run = page.run(input, settings(llvm, operation));
        (page, run)
    }

    pub fn compare(before: &str, after: &str) -> (Self, Run) {
        let mut page = Self::default();
        let run = page.run_on_pair([before, after], settings(22, Operation::Compare));
        (page, run)
    }

    pub fn graph(&mut self, query: GraphQuery) -> Graph {
        ask!(self, Graph, query)
    }

    pub fn select(&mut self, key: &str) -> Selection {
        ask!(self, Select, Target::Node(key.into())).unwrap_or_else(|| panic!("no `{key}`"))
    }

    pub fn survey(&mut self) -> Survey {
        (0..1000).map(|_| ask!(self, Survey)).find(|survey| survey.done).expect("the survey ends")
    }
}

fn sketch() -> (Page, Run) {
    Page::open(&example("function-without-subprogram"), 6, Operation::default())
}

/// The lines that have a mark, each after its mark.
fn marked(pane: &Pane, text: &str) -> Vec<(u8, String)> {
    let text = pane.text.as_ref().map_or(text, |text| str::from_utf8(text).unwrap());
    let lines = pane.marks.iter().zip(text.lines()).filter(|(mark, _)| **mark != 0);
    lines.map(|(&mark, line)| (mark, line.trim().split(['(', '{']).next().unwrap().trim().into())).collect()
}

fn strip(survey: &Survey) -> Vec<(u8, u8, Tone)> {
    survey.releases.iter().map(|group| (group.first, group.last, group.tone)).collect()
}

/// Many functions, each with a subprogram, a variable and a run of locations.
pub fn large_module(functions: usize) -> String {
    let mut text = String::from(
        "!llvm.dbg.cu = !{!0}\n!llvm.module.flags = !{!2}\n!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)\n\
         !1 = !DIFile(filename: \"a.c\", directory: \"\")\n!2 = !{i32 2, !\"Debug Info Version\", i32 3}\n",
    );
    for function in 1..=functions {
        let own = function * 100;
        let calls: String =
            (2..30).map(|line| format!("  call void @f1(), !dbg !{}\n", own + line)).collect();
        let record = format!("  #dbg_value(i32 0, !{}, !DIExpression(), !{})", own + 1, own + 2);
        text += &format!("define void @f{function}() !dbg !{own} {{\n{record}\n{calls}  ret void\n}}\n");
        text += &format!("!{own} = distinct !DISubprogram(name: \"f{function}\", unit: !0)\n");
        text += &format!("!{} = !DILocalVariable(name: \"v{function}\", scope: !{own})\n", own + 1);
        text.extend(
            (2..30).map(|line| format!("!{} = !DILocation(line: {line}, scope: !{own})\n", own + line)),
        );
    }
    text
}

#[test]
fn the_graph_opens_on_the_duplicates_and_their_paths() {
    let (mut page, run) = sketch();
    assert_eq!((run.verdict.tone, &*run.verdict.headline), (Tone::Bad, "The clone has 2 duplicated nodes."));
    assert_eq!(run.outcome.unwrap().fates, [(Fate::Shared, 7), (Fate::Copied, 1), (Fate::Duplicated, 2)]);
    let graph = page.graph(GraphQuery::default());
    let title = |index: u32| &graph.boxes[index as usize].title;
    let edges: Vec<String> = graph
        .edges
        .iter()
        .map(|edge| format!("{} | {} {:?} | {}", title(edge.from), edge.label, edge.kind, title(edge.to)))
        .collect();
    let expected = [
        "@tile | !dbg Cause | !3 → !3 Location",
        "@area | !dbg Plain | !3 → !3 Location",
        "@area | !dbg Plain | !4 → !8 Subprogram",
        "@area | !dbg Plain | !7 → !9 Location",
        "!llvm.dbg.cu |  Plain | !0 → !0 CompileUnit",
        "!3 → !3 Location | scope Cause | !4 → !4 Subprogram",
        "!4 → !8 Subprogram | unit Plain | !0 → !0 CompileUnit",
        "!7 → !9 Location | scope Plain | !4 → !8 Subprogram",
        "!4 → !4 Subprogram |  Twin | !4 → !8 Subprogram",
        "!4 → !4 Subprogram | unit Cause | !0 → !7 CompileUnit",
        "!0 → !7 CompileUnit |  Twin | !0 → !0 CompileUnit",
    ];
    assert_eq!(edges, expected);
    assert_eq!((graph.boxes.len(), graph.hidden), (9, 4));
}

#[test]
fn a_node_a_line_and_a_finding_select_the_same_thing() {
    let (mut page, _) = sketch();
    let duplicate = page.select("out:4");
    assert_eq!(
        (duplicate.fate, duplicate.finding, duplicate.input_line),
        (Some(Fate::Duplicated), Some(0), Some(23))
    );
    assert_eq!(
        ask!(page, Select, Target::Line(Side::Result, duplicate.result_line.unwrap())),
        Some(duplicate.clone())
    );
    assert_eq!(ask!(page, Select, Target::Finding(0)).unwrap().key, duplicate.key);
    let changed: Vec<_> =
        duplicate.fields.iter().filter(|field| field.changed).map(|field| &*field.name).collect();
    assert_eq!(changed, ["unit"]);
    assert_eq!(page.select("in:4").key.unwrap(), "out:8");
    let keys = [7, 8, 2]
        .map(|line| ask!(page, Select, Target::Line(Side::Input, line)).and_then(|selection| selection.key));
    assert_eq!(keys, [Some("out:3".into()), Some("@tile".into()), None]);
}

#[test]
fn the_survey_finds_the_fix_and_groups_the_releases() {
    let (mut page, _) = sketch();
    let survey = page.survey();
    assert_eq!(survey.remedies[0], Remedy::Fixes(vec!["search-every-function".into()]));
    assert_eq!(strip(&survey), [(5, 6, Tone::Bad), (7, 12, Tone::Good), (13, 22, Tone::Good)]);
    assert!(
        plain(&ask!(page, Select, Target::Finding(0)).unwrap().story.remark)
            .contains("search-every-function")
    );
    let fixed = Settings {
        with: vec!["search-every-function".into(), "copy-source-filename".into()],
        ..settings(6, Operation::default())
    };
    assert_eq!(ask!(page, Run, Job { settings: fixed, ..Job::default() }).verdict.tone, Tone::Good);
}

#[test]
fn the_replay_reaches_each_box_at_its_step() {
    let (mut page, run) = sketch();
    let duplicate =
        page.graph(GraphQuery::default()).boxes.into_iter().find(|each| each.key == "out:7").unwrap();
    assert!((1..=run.outcome.unwrap().steps).contains(&duplicate.step));
    assert!(ask!(page, Replay, duplicate.step).map_size > ask!(page, Replay, 0).map_size);
}

#[test]
fn lines_are_marked_for_what_they_define_and_not_for_how() {
    let before = example("dead-argument") + "!50 = !{!\"unused\"}\n";
    let edits = [
        ("!9", "!77"),
        ("align 4,", "align   4 ,"),
        ("entry:", "entry: ; note"),
        ("size: 32", "size: 32, align: 0"),
        ("\"dead\"", "\"gone\""),
        ("ret void, !dbg !12", "ret void"),
    ];
    let after = edited(&before, &edits);
    let outcome = Page::compare(&before, &after).1.outcome.unwrap();
    let (changed, unreachable) = (Mark::Changed as u8, Mark::Unreachable as u8);
    let expected = [
        (changed, "ret void".into()),
        (changed, "!8 = !DILocalVariable".into()),
        (unreachable, "!50 = !".into()),
    ];
    assert_eq!(marked(&outcome.result, &after), expected);
    assert_eq!(marked(&outcome.input, &before).len(), 3);
    let aligned: u32 =
        outcome.aligned.iter().filter(|run| run.input == run.result).map(|run| run.lines).sum();
    assert!(aligned as usize >= before.lines().count(), "{:?}", outcome.aligned);
}

#[test]
fn a_lost_variable_is_shown_at_its_debug_record() {
    let before = example("dead-argument");
    let (mut page, _) =
        Page::compare(&before, &edited(&before, &[("metadata i32 %dead", "metadata i32 poison")]));
    let selection = ask!(page, Select, Target::Finding(0)).unwrap();
    assert_eq!((selection.input_line, selection.result_line), (Some(11), Some(11)));
    let boxes = page.graph(GraphQuery::default()).boxes;
    assert_eq!(boxes.iter().map(|each| &*each.key).collect::<Vec<_>>(), ["@callee", "out:8"]);
}

#[test]
fn a_function_cloned_in_its_module_stands_beside_the_original() {
    let input = example("debug-records");
    let (mut page, run) = Page::open(&input, 22, function("f", None));
    assert_eq!(
        (run.verdict.tone, &run.choices.arguments[..]),
        (Tone::Good, &["i32 %a".to_owned(), "i32 %b".into()][..])
    );
    let outcome = run.outcome.unwrap();
    assert_eq!(marked(&outcome.input, &input), []);
    assert_eq!(marked(&outcome.result, "")[0], (Mark::Copied as u8, "define i32 @f.1".into()));
    assert_eq!(page.select("@f.1").title, "@f → @f.1");
}

#[test]
fn what_a_clone_for_another_module_leaves_behind_is_not_lost() {
    let (mut page, _) =
        Page::open(&example("function-without-subprogram"), 22, function("tile", Some("DifferentModule")));
    let declaration = page.graph(GraphQuery { reveal: Some("@area".into()), ..GraphQuery::default() });
    assert_eq!(declaration.boxes.iter().find(|each| each.key == "@area").unwrap().folded, 0);

    let (_, run) = Page::open(&example("dead-argument"), 22, function("caller", Some("DifferentModule")));
    assert!(run.outcome.unwrap().fates.iter().all(|&(fate, _)| fate != Fate::Removed));
}

#[test]
fn damage_to_the_original_shows_its_fields_before_and_after() {
    let (mut page, run) = Page::open(&example("global-in-template-argument"), 7, Operation::default());
    assert_eq!(run.verdict.headline, "The clone changed its original.");
    let selection = ask!(page, Select, Target::Finding(0)).unwrap();
    assert_eq!(selection.fate, Some(Fate::Changed));
    assert!(selection.fields.iter().any(|field| field.changed));
}

#[test]
fn a_syntax_error_keeps_the_last_outcome_for_questions() {
    let (mut page, _) = sketch();
    let run = page.run("define void @f() {\n  rte void\n}\n", Settings::default());
    assert!(run.outcome.is_none() && !run.choices.fixes.is_empty());
    assert_eq!((run.diagnostics[0].line, run.diagnostics[0].bytes.clone()), (2, 2..5));
    assert_eq!(page.select("out:4").fate, Some(Fate::Duplicated));
    assert_eq!(page.survey().releases.len(), 3);
    assert_eq!(Page::compare("", "!0 = ").1.diagnostics[0].side, Side::Result);
}

#[test]
fn a_module_that_fails_a_check_is_still_drawn_with_its_culprit() {
    let input = edited(&example("dead-argument"), &[("!llvm.dbg.cu = !{!0}", "")]);
    let (mut page, run) = Page::open(&input, 22, Operation::default());
    assert_eq!((run.verdict.tone, run.diagnostics[0].severity), (Tone::Neutral, Severity::Error));
    assert!(run.outcome.unwrap().findings[0].inherited);
    let culprits = page.graph(GraphQuery::default()).boxes.into_iter().filter(|each| each.culprit);
    assert_eq!(culprits.map(|each| each.detail).collect::<Vec<_>>(), ["dead-argument.cpp"]);
}

#[test]
fn a_warning_that_the_input_has_is_only_a_note() {
    let input = example("inlined-lexical-block");
    let declare = input.lines().find(|line| line.contains("call void")).unwrap();
    let doubled = edited(&input, &[(declare, &format!("{declare}\n{declare}"))]);
    let severities = |run: Run| run.diagnostics.iter().map(|each| each.severity).collect::<Vec<_>>();
    assert_eq!(severities(Page::open(&doubled, 22, Operation::default()).1), [Severity::Note]);
    assert_eq!(severities(Page::compare(&input, &doubled).1), [Severity::Warning]);
}

#[test]
fn without_debug_info_the_verdict_suggests_the_flag() {
    for operation in [Operation::default(), passes(&["deadargelim"], false)] {
        let verdict = Page::open("define void @f() {\n  ret void\n}\n", 22, operation).1.verdict;
        assert!(verdict.tone == Tone::Neutral && plain(&verdict.detail).contains("`-g`"), "{verdict:?}");
    }
}

#[test]
fn settings_that_do_not_fit_are_refused_with_the_reason() {
    let unknown_fix = Settings { with: vec!["pin-compile-unit".into()], ..Settings::default() };
    for (settings, reason) in [
        (settings(4, Operation::default()), "from 5 to 22"),
        (unknown_fix, "pin-compile-units"),
        (settings(22, function("calee", None)), "callee"),
        (settings(22, passes(&["inline"], false)), "no pass"),
        (settings(22, Operation::PassLog { pass: 0 }), "-print-after-all"),
    ] {
        let run = Page::default().run(&example("dead-argument"), settings);
        assert!(run.outcome.is_none() && plain(&run.verdict.detail).contains(reason), "{:?}", run.verdict);
    }
}

#[test]
fn a_pass_has_findings_and_a_fix_like_a_clone() {
    let (mut page, run) = Page::open(&example("dead-argument"), 6, passes(&["deadargelim"], false));
    assert_eq!(run.verdict.tone, Tone::Bad);
    assert!(plain(&run.verdict.detail).contains("“live”"), "{:?}", run.verdict);
    let survey = page.survey();
    assert_eq!(survey.remedies[0], Remedy::Fixes(vec!["rauw-by-subprogram".into()]));
    assert_eq!((strip(&survey)[0], survey.releases.last().unwrap().tone), ((5, 6, Tone::Bad), Tone::Good));
    assert!(page.select("in:7").story.causes.len() > 1);
}

#[test]
fn only_the_fixes_that_matter_or_are_switched_are_offered() {
    let offers = |settings| {
        let fixes = Page::default().run("", settings).choices.fixes;
        ["pin-compile-units", "rauw-by-subprogram"].map(|name| fixes.iter().any(|fix| fix.name == name))
    };
    assert_eq!(offers(Settings::default()), [true, false]);
    assert_eq!(offers(settings(22, passes(&["deadargelim"], false))), [false, true]);
    assert_eq!(
        offers(Settings { without: vec!["rauw-by-subprogram".into()], ..Settings::default() }),
        [true, true]
    );
}

#[test]
fn merging_takes_its_options_from_the_first_run_line() {
    let input = std::fs::read_to_string(path("lit/merge-similar.ll")).unwrap();
    let merges = |input: &str| {
        let result = Page::open(input, 22, passes(&["mergesimilarfunc"], false)).1.outcome.unwrap().result;
        String::from_utf8(result.text.unwrap()).unwrap().contains("__merged")
    };
    assert!(merges(&input) && !merges(&input.replace("RUN:", "")));
}

#[test]
fn merging_says_where_each_function_went() {
    let input = std::fs::read_to_string(path("lit/merge-similar.ll")).unwrap();
    let (mut page, _) = Page::open(&input, 22, passes(&["mergesimilarfunc"], false));
    let stories = ["@count_up", "@count_down", "@count_up__merged"].map(|key| page.select(key).story);
    let causes: Vec<String> =
        stories.iter().flat_map(|story| &story.causes).map(|cause| plain(cause)).collect();
    for cause in [
        "The body of @count_up moved to @count_up__merged with its subprogram, and the thunk that is left has none.",
        "The code of @count_down now runs in @count_up__merged, which describes another function's variables, so its own are lost.",
        "An instruction of @count_down keeps its line, as if inlined at the instruction in its place.",
    ] {
        assert!(causes.iter().any(|told| told == cause), "{causes:?}");
    }
}

#[test]
fn running_twice_blames_the_clone() {
    let input = example("function-without-subprogram");
    let (mut page, run) = Page::open(&input, 6, passes(&[], true));
    assert_eq!(run.verdict.headline, "The two runs differ.");
    assert!(run.outcome.unwrap().fates.contains(&(Fate::Duplicated, 2)));
    assert_eq!(
        page.survey().remedies[0],
        Remedy::Fixes(vec!["search-every-function".into(), "copy-source-filename".into()])
    );
    assert_eq!(page.run(&input, settings(7, passes(&[], true))).verdict.tone, Tone::Good);
}

#[test]
fn a_log_opens_as_a_timeline() {
    let log = std::fs::read_to_string(path("diffs/passes.log")).unwrap();
    let (mut page, run) = Page::open(&log, 22, Operation::default());
    assert!(run.is_log);
    page.run(&log, settings(22, Operation::PassLog { pass: 0 }));
    let timeline = page.survey().timeline;
    let first = timeline.iter().position(|pass| pass.effect == PassEffect::Damaged).unwrap();
    let run = ask!(
        page,
        Run,
        Job { settings: settings(22, Operation::PassLog { pass: first as u32 }), ..Job::default() }
    );
    let outcome = run.outcome.unwrap();
    assert_eq!((run.verdict.tone, &*outcome.title), (Tone::Neutral, "After SimplifyCFGPass on is_blank"));
    assert!(outcome.input.text.is_some() && outcome.result.text.is_some());
    assert_eq!(ask!(page, Survey).timeline, timeline);
}

#[test]
fn run_lines_are_run_under_the_chosen_release() {
    let input = format!(
        "; RUN: opt -S -run-twice %s | FileCheck %s\n; CHECK: @tile\n{}",
        example("function-without-subprogram")
    );
    for (llvm, status) in [(6, TestStatus::Failed), (7, TestStatus::Passed)] {
        let (mut page, run) = Page::open(&input, llvm, Operation::default());
        assert!(run.is_test);
        assert_eq!(ask!(page, Test).runs[0].command.status, status);
    }
}

#[test]
fn a_large_module_has_an_overview_that_expands() {
    let (mut page, _) = Page::open(&large_module(200), 22, Operation::default());
    let titles = |graph: Graph| graph.boxes.into_iter().map(|each| each.title).collect::<Vec<_>>();
    let portrait = titles(page.graph(GraphQuery::default()));
    assert!(portrait.len() <= 12 && portrait.contains(&"199 more functions".into()), "{portrait:?}");
    let overview = page.graph(GraphQuery { overview: true, ..GraphQuery::default() });
    let subprograms = overview.boxes.iter().find(|each| each.title == "200 Subprograms").unwrap().key.clone();
    assert!(overview.boxes.len() <= 12 && titles(overview).contains(&"5,600 Locations".into()));
    let mut expanded = |keys: &[&str]| {
        titles(page.graph(GraphQuery {
            expand: keys.iter().map(|&key| key.into()).collect(),
            overview: true,
            ..GraphQuery::default()
        }))
    };
    assert!(expanded(&[&subprograms, &subprograms]).contains(&"176 Subprograms".into()));
    assert!(expanded(&["@f1"]).contains(&"28 Locations".into()));
    let revealed = page.graph(GraphQuery { reveal: Some("in:15001".into()), ..GraphQuery::default() });
    assert!(
        revealed.boxes.iter().any(|each| each.detail == "v150") && titles(revealed).contains(&"@f150".into())
    );
}

#[test]
fn one_change_in_a_large_module_is_all_that_is_drawn() {
    let before = large_module(200);
    let (mut page, _) = Page::compare(&before, &edited(&before, &[("\"v150\"", "\"w\"")]));
    let boxes = page.graph(GraphQuery::default()).boxes;
    assert_eq!(
        boxes.iter().map(|each| (&*each.key, each.fate)).collect::<Vec<_>>(),
        [("@f150", None), ("out:15001", Some(Fate::Changed))]
    );
}

#[test]
fn search_and_filters_count_all_and_show_a_few() {
    let (mut page, _) = Page::open(&large_module(200), 22, Operation::default());
    for (search, kind, fate, matches) in [
        ("V150", None, None, 1),
        ("!15001", None, None, 1),
        ("f15", Some("Subprogram"), None, 11),
        ("", Some("Location"), Some(Fate::Copied), 5600),
        ("", None, Some(Fate::Duplicated), 0),
    ] {
        let graph = page.graph(GraphQuery {
            search: search.into(),
            kind: kind.map(Into::into),
            fate,
            ..GraphQuery::default()
        });
        assert_eq!(graph.matches, Some(matches), "{search}");
        assert!(graph.boxes.len() <= 20 && graph.boxes.iter().any(|each| each.matched) == (matches > 0));
    }
}

#[test]
fn a_long_chain_is_drawn_by_its_ends() {
    let chain: String = (0..100_000).map(|node| format!("!{node} = !{{!{}}}\n", node + 1)).collect();
    let [before, after] =
        ["a", "b"].map(|end| format!("!chain = !{{!0}}\n{chain}!100000 = !{{!\"{end}\"}}\n"));
    let (mut page, run) = Page::compare(&before, &after);
    assert_eq!(run.verdict.headline, "1 node changed.");
    assert_eq!(page.graph(GraphQuery::default()).boxes.len(), 6);
}

#[test]
fn questions_about_what_is_not_there_get_empty_answers() {
    for mut page in [Page::default(), sketch().0] {
        let keys = ["", "in:", "in:99", "out:#4000000000", "in:@99", "@nobody", "group:x", "in:é"];
        let lines = [0, 999].map(|line| Target::Line(Side::Result, line));
        for target in
            keys.map(|key| Target::Node(key.into())).into_iter().chain(lines).chain([Target::Finding(9)])
        {
            assert_eq!(ask!(page, Select, target), None);
        }
        let query = GraphQuery {
            expand: keys.map(Into::into).into(),
            reveal: Some("in:99".into()),
            ..GraphQuery::default()
        };
        assert_eq!(page.graph(query), page.graph(GraphQuery::default()));
    }
}

#[test]
fn every_example_gives_a_consistent_picture_under_every_operation() {
    let clone = |mode: Option<&str>| Operation::CloneFunction {
        function: None,
        mode: mode.map(Into::into),
        constants: Vec::new(),
        caller: Default::default(),
    };
    let names = Page::default().run("", Settings::default()).choices.passes;
    let mut operations = vec![
        Operation::default(),
        Operation::CloneModule { only: Some(Vec::new()) },
        clone(None),
        clone(Some("DifferentModule")),
        clone(Some("same-false")),
    ];
    operations
        .extend([Operation::CloneBlock { function: None, block: None }, passes(&["deadargelim"], true)]);
    operations.extend(names.iter().map(|name| passes(&[name], false)));
    for (path, text) in files("examples") {
        for (llvm, operation) in
            [5, 12, 22].into_iter().flat_map(|llvm| operations.iter().map(move |each| (llvm, each)))
        {
            let context = format!("{} {llvm} {operation:?}", path.display());
            let (mut page, run) = Page::open(&text, llvm, operation.clone());
            let Some(outcome) = run.outcome else {
                assert!(run.choices.functions.is_empty(), "{context}: {:?}", run.verdict);
                continue;
            };
            let rises = |runs: &[Aligned]| {
                runs[0].input + runs[0].lines <= runs[1].input
                    && runs[0].result + runs[0].lines <= runs[1].result
            };
            assert!(outcome.aligned.windows(2).all(rises), "{context}");
            assert_eq!(
                run.verdict.tone == Tone::Bad,
                outcome.findings.iter().any(|finding| !finding.inherited && finding.gravity != Gravity::Loss),
                "{context}"
            );
            let graph = page.graph(GraphQuery::default());
            assert!(graph.boxes.len() <= 25, "{context}");
            for (each, index) in graph.boxes.iter().zip(0..) {
                assert!(
                    each.shape == Shape::Group || page.select(&each.key).title == each.title,
                    "{context}: {each:?}"
                );
                let is_reached = graph.edges.iter().any(|edge| edge.to == index);
                assert!(
                    is_reached || matches!(each.shape, Shape::Root | Shape::Group),
                    "{context}: {each:?}"
                );
            }
            for (finding, index) in outcome.findings.iter().zip(0..) {
                assert_eq!(
                    ask!(page, Select, Target::Finding(index)).unwrap().key,
                    finding.node,
                    "{context}"
                );
            }
            for line in 1..=outcome.input.marks.len() as u32 {
                let selection = ask!(page, Select, Target::Line(Side::Input, line));
                assert!(
                    selection.is_none_or(|selection| !selection.story.causes.is_empty()),
                    "{context}: line {line}"
                );
            }
        }
    }
}
