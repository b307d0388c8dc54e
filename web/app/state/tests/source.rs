//! Tests of the source, and of the compiler that keeps the input in step with it.

use super::browser::{BrowserTab, Queue, Storage};
use crate::state::*;
use clonescope::protocol::Side;

fn with_example(has_compiler: bool) -> (BrowserTab, Storage) {
    let mut storage = Storage::default();
    storage.has_compiler = has_compiler;
    let mut tab = BrowserTab::open("", &mut storage);
    tab.settle(&mut storage);
    (tab, storage)
}

#[test]
fn the_compiler_is_fetched_only_when_asked_for() {
    let (mut tab, mut storage) = with_example(false);
    assert!(tab.state.result().is_some());
    tab.type_source("int a;");
    tab.settle(&mut storage);
    assert!(
        !storage.has_compiler && tab.state.holdup() == Some(Holdup::Supply) && tab.state.result().is_none()
    );
    tab.act(Action::Source(SourceAction::FetchCompiler));
    tab.settle(&mut storage);
    assert!(tab.state.result().unwrap().contains("@made_from"));
}

#[test]
fn a_quick_job_needs_no_pause_but_its_error_does() {
    let (mut tab, mut storage) = with_example(true);
    tab.type_source("a");
    tab.finish(&[Queue::Compiler, Queue::Engine], &mut storage);
    assert!(tab.state.result().unwrap().contains("@made_from"));
    tab.type_source("mistake");
    tab.finish(&[Queue::Compiler, Queue::Engine], &mut storage);
    assert_eq!((tab.clang.runs, tab.state.holdup()), (2, None));
    tab.settle(&mut storage);
    assert!(matches!(tab.state.holdup(), Some(Holdup::Setback(Setback::Refused(_)))));
}

#[test]
fn after_a_slow_job_keys_without_a_pause_make_one_job_and_a_download_waits_for_it() {
    let (mut tab, mut storage) = with_example(true);
    tab.type_source("slow");
    tab.advance(Queue::Compiler, &mut storage);
    tab.finish(&[Queue::Waiting], &mut storage);
    tab.settle(&mut storage);
    for key in ["a", "b", "c"] {
        tab.type_source(key);
        tab.finish(&[Queue::Compiler, Queue::Engine], &mut storage);
    }
    tab.act(Action::Export(Export::Download(Side::Result)));
    tab.settle(&mut storage);
    assert_eq!(tab.clang.runs, 2);
    assert!(matches!(&tab.downloads[..], [text] if text.contains("@made_from")));
}

#[test]
fn a_slow_job_is_stopped_once_it_is_typed_past_or_cancelled() {
    let (mut tab, mut storage) = with_example(true);
    let start_job = |tab: &mut BrowserTab, storage: &mut Storage| {
        tab.type_source("a");
        while tab.state.compiler.supply != Supply::Ready {
            tab.advance(Queue::Compiler, storage);
        }
        tab.finish(&[Queue::Waiting], storage);
        assert!(tab.state.compiler.running.is_some());
    };
    start_job(&mut tab, &mut storage);
    start_job(&mut tab, &mut storage);
    tab.act(Action::Cancel);
    tab.settle(&mut storage);
    assert_eq!((tab.clang.runs, tab.clang.stops), (0, 2));
    assert_eq!(tab.state.holdup(), Some(Holdup::Setback(&Setback::Cancelled)));
    tab.act(Action::Retry);
    tab.settle(&mut storage);
    assert!(tab.state.result().unwrap().contains("@made_from"));
}

#[test]
fn an_input_that_was_edited_by_hand_is_not_overwritten() {
    let (mut tab, mut storage) = with_example(true);
    tab.type_source("int a;");
    tab.edit(Side::Input, 0..0, "; mine\n");
    tab.settle(&mut storage);
    assert!(tab.text(Side::Input).starts_with("; mine"));
    tab.act(Action::Source(SourceAction::Attach));
    tab.settle(&mut storage);
    assert!(tab.text(Side::Input).contains("@made_from"));
    tab.go(tab.position - 1);
    tab.settle(&mut storage);
    assert!(tab.text(Side::Input).starts_with("; mine") && tab.source().unwrap().starts_with("int a;"));
}

#[test]
fn a_link_to_a_pipeline_carries_its_log_and_other_tasks_keep_the_input() {
    let (mut tab, mut storage) = with_example(true);
    let input = tab.text(Side::Input);
    tab.act(Action::Choose(Task::Optimise));
    tab.settle(&mut storage);
    tab.act(Action::Share);

    let mut elsewhere = Storage::default();
    let mut reader = BrowserTab::open(&tab.state.address.fragment, &mut elsewhere);
    reader.settle(&mut elsewhere);
    assert!(reader.state.result().unwrap().contains("@made_from"));
    reader.act(Action::Choose(Task::Clone));
    reader.settle(&mut elsewhere);
    assert!(reader.text(Side::Input) == input && reader.state.result().unwrap().contains("@triangle"));
}

#[test]
fn a_line_of_the_source_and_its_code_select_each_other() {
    let (mut tab, mut storage) = with_example(false);
    tab.act(Action::Source(SourceAction::Editor(EditorEvent::Pointed(9))));
    tab.settle(&mut storage);
    let selected = tab.state.answers.selection.as_ref().unwrap().input_line.unwrap();
    assert!(
        tab.text(Side::Input).lines().nth(selected as usize - 1).unwrap().contains("!DILocation(line: 9,")
    );

    let product = tab.text(Side::Input).lines().position(|line| line.contains(" mul ")).unwrap();
    tab.act(Action::Editor(Side::Input, EditorEvent::Pointed(product as u32 + 1)));
    assert_eq!(tab.state.selected_source_line(), Some(2));
}
