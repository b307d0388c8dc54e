//! The reducer, driven without a page.

mod browser;
mod clang;
mod source;
mod visits;

use crate::state::*;
use browser::{BrowserTab, Queue, Storage, lesson_file};
use clonescope::protocol::Side;

fn with_file(text: &str) -> (BrowserTab, Storage) {
    let mut storage = Storage::default();
    let mut tab = BrowserTab::open("", &mut storage);
    tab.open_file(Side::Input, text);
    tab.settle(&mut storage);
    (tab, storage)
}

#[test]
fn a_large_link_comes_from_the_engine_unless_the_text_has_changed_since() {
    let (mut tab, mut storage) = with_file(&"; a comment\n".repeat(30_000));
    tab.act(Action::Share);
    assert!(tab.state.usable_link().is_none());
    tab.edit(Side::Input, 0..0, "; more\n");
    tab.settle(&mut storage);
    assert!(tab.state.link.is_none());

    tab.act(Action::Share);
    tab.settle(&mut storage);
    let shared = clonescope::link::View::from_fragment(&tab.history[tab.position].fragment).unwrap();
    assert!(shared.input == tab.text(Side::Input));
}

#[test]
fn a_reduction_goes_on_slice_by_slice_until_it_is_stopped() {
    let (mut tab, mut storage) = with_file(&lesson_file("area.ll"));
    tab.act(Action::Configure(tab.state.with_release(6)));
    tab.settle(&mut storage);
    tab.act(Action::Reduce(Some(0)));
    tab.act(Action::Reduce(None));
    tab.settle(&mut storage);
    assert!(tab.state.answers.reducing.is_none());
    tab.act(Action::Reduce(Some(0)));
    tab.settle(&mut storage);
    assert!(tab.state.answers.reduced().is_some());
}

#[test]
fn unreadable_text_dims_the_last_outcome_and_offers_nothing_of_it() {
    let (mut tab, mut storage) = with_file("@a = global i8 0\n");
    tab.edit(Side::Input, 0..0, "mistake\n");
    tab.act(Action::Export(Export::Download(Side::Result)));
    tab.settle(&mut storage);
    assert!(tab.state.is_dimmed() && tab.state.answers.outcome.is_some() && !tab.state.offers_result());
    assert!(tab.downloads.is_empty() && tab.state.notice.is_some());
}

#[test]
fn a_download_waits_for_the_run_that_is_under_way() {
    let (mut tab, mut storage) = with_file("@a = global i8 0\n");
    tab.edit(Side::Input, 1..2, "b");
    tab.act(Action::Export(Export::Download(Side::Result)));
    tab.settle(&mut storage);
    assert!(matches!(&tab.downloads[..], [text] if text.contains("@b = ")));
}

#[test]
fn a_halted_engine_rests_until_the_next_edit_and_then_gets_the_text_again() {
    let (mut tab, mut storage) = with_file("@a = global i8 0\n");
    tab.act(Action::Cancel);
    assert!(!tab.advance(Queue::Engine, &mut storage));
    tab.act(Action::Retry);
    tab.settle(&mut storage);
    assert!(tab.state.result().unwrap().contains("@a = "));
}

#[test]
fn only_drafts_without_an_edit_make_room() {
    let (mut tab, mut storage) = with_file("");
    for number in 0..30 {
        tab.open_file(Side::Input, &format!("; {number}\n"));
        if number % 2 == 0 {
            tab.edit(Side::Input, 0..0, ";");
        }
        tab.settle(&mut storage);
    }
    let count = |edited| storage.drafts.values().filter(|(head, _)| head.summary.edited == edited).count();
    assert_eq!((count(true), count(false)), (15, 10));
}

#[test]
fn a_long_text_is_stored_once_and_then_as_edits() {
    let (mut tab, mut storage) = with_file(&"; comment\n".repeat(10_000));
    for _ in 0..1000 {
        tab.edit(Side::Input, 0..0, ";");
        tab.finish(&[Queue::Storage, Queue::Stored], &mut storage);
    }
    assert_eq!(storage.journal_saves, 999);
    let typed = tab.text(Side::Input);
    tab.reload(&mut storage);
    tab.settle(&mut storage);
    assert!(tab.text(Side::Input) == typed);
}
