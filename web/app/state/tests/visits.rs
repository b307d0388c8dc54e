//! Random visits, in which the user does not wait for anything, and two laws that hold in all:
//!
//! 1. Text that the user entered can be got back until they delete it.
//! 2. What is shown belongs to the current texts and settings.

use super::browser::{BrowserTab, QUEUES, Queue, Storage};
use super::clang;
use crate::state::clang::{Job as ClangJob, Outline};
use crate::state::lesson::{LessonAction, Place};
use crate::state::*;
use clonescope::link::{Level, SourceOptions, View};
use clonescope::protocol::{Job, Report, Request, Run, Settings, Side};
use clonescope::run::Session;
use std::collections::{BTreeSet, HashMap};

const VISITS: u64 = 2000;
const SIDES: [Side; 2] = [Side::Input, Side::Result];
const MODULE: &str = "!n = !{!0}\n!0 = distinct !{!1}\n!1 = !{}\n";
/// All but the engine's, which the first law does not need.
const WITHOUT_ENGINE: [Queue; 5] =
    [Queue::Storage, Queue::Stored, Queue::Compiler, Queue::Waiting, Queue::Other];

#[test]
fn no_visit_loses_text_or_shows_a_stale_answer() {
    let (mut journal_saves, mut checked, mut compiled, mut logs_shown) = (0, 0, 0, 0);
    for seed in 0..VISITS {
        let mut visitor = Visitor::new(seed);
        for _ in 0..visitor.random.usize(5..30) {
            visitor.step();
        }
        visitor.gets_every_text_back();
        journal_saves += visitor.storage.journal_saves;
        logs_shown += visitor.logs_shown;
        checked += visitor.expected.len();
        compiled += visitor.expected.keys().filter(|texts| texts.contains("@made_from")).count();
    }
    assert!(
        journal_saves > 100 && checked > 2000 && compiled > 200 && logs_shown > 100,
        "the visits reach too little: {journal_saves}, {checked}, {compiled}, {logs_shown}"
    );
}

struct Visitor {
    seed: u64,
    random: fastrand::Rng,
    storage: Storage,
    tabs: Vec<BrowserTab>,
    /// The texts that the user made and has neither edited further nor deleted.
    owed: BTreeSet<String>,
    /// Only this one tab has used storage, which has done all it was asked and lost nothing.
    is_plain: bool,
    /// What a new engine makes of texts and settings.
    expected: HashMap<String, Run>,
    logs_shown: usize,
}

impl Visitor {
    fn new(seed: u64) -> Self {
        let mut storage = Storage::default();
        storage.has_compiler = !seed.is_multiple_of(4);
        let start = if seed.is_multiple_of(3) { "" } else { "#lesson/function-without-subprogram" };
        let mut tab = BrowserTab::open(start, &mut storage);
        tab.finish(&WITHOUT_ENGINE, &mut storage);
        let random = fastrand::Rng::with_seed(seed);
        Visitor {
            seed,
            random,
            storage,
            tabs: vec![tab],
            owed: BTreeSet::new(),
            is_plain: true,
            expected: HashMap::new(),
            logs_shown: 0,
        }
    }

    fn step(&mut self) {
        let tab = self.random.usize(..self.tabs.len());
        self.act(tab);
        self.check_what_is_shown(tab);
        for _ in 0..[0, 4, 18, 60][self.random.usize(..4)] {
            let (tab, queue) =
                (self.random.usize(..self.tabs.len()), QUEUES[self.random.usize(..QUEUES.len())]);
            if self.tabs[tab].advance(queue, &mut self.storage) {
                self.check_what_is_shown(tab);
            }
        }
    }

    /// A text that no other is like.
    fn new_text(&mut self) -> String {
        let body = match self.random.u8(..22) {
            0 | 20 | 21 => format!("; {}\n{MODULE}", "long ".repeat(14_000)),
            1 | 2 => ["First", "Second"]
                .map(|pass| format!("; *** IR Dump After {pass} on [module] ***\n{MODULE}"))
                .concat(),
            3 | 4 => "not IR\n".into(),
            _ => MODULE.into(),
        };
        format!("{body}; {}\n", self.random.u64(..))
    }

    fn new_place(&mut self) -> Place {
        let slug = ["copies-and-pins", "function-without-subprogram"][self.random.usize(..2)];
        Place { step: self.random.usize(..3), ..Place::start(slug).unwrap() }
    }

    fn act(&mut self, index: usize) {
        let (side, text, place) = (SIDES[self.random.usize(..2)], self.new_text(), self.new_place());
        let (random, tab) = (&mut self.random, &mut self.tabs[index]);
        match random.u8(..42) {
            0..=7 => self.type_into(index, side, &text),
            8 | 9 => {
                let side = if tab.state.document.is_comparing() { side } else { Side::Input };
                tab.open_file(side, &text);
                // A file exists elsewhere too, so the page may close before it is stored.
                tab.finish(&[Queue::Storage, Queue::Stored], &mut self.storage);
                self.owed.extend((!self.storage.is_full).then_some(text));
            }
            10 => tab.act(Action::Configure(tab.state.with_release(random.u8(5..=22)))),
            11 | 12 => tab.act(Action::Choose(random.choice(Task::ALL).unwrap())),
            13 if tab.state.document.is_comparing() => tab.act(Action::Swap),
            13 => tab.act(Action::Choose(Task::Compare)),
            14 => tab.act(Action::StartStep(place)),
            15 => tab.act(Action::ResumeStep(place)),
            16 => tab.act(Action::Lesson(
                [LessonAction::Close, LessonAction::Solve, LessonAction::Predict][random.usize(..3)],
            )),
            17 => tab.follow(&place.fragment()),
            18 => tab.follow(&View { input: MODULE.into(), ..View::default() }.to_fragment().unwrap()),
            19 => tab.act(Action::Share),
            20..=22 => tab.go(random.usize(..tab.history.len())),
            23 | 24 => self.reload(index),
            25 => {
                self.is_plain = false;
                self.tabs.push(BrowserTab::open("", &mut self.storage));
            }
            26 => tab.act(Action::Export(Export::ResultAsInput)),
            27 => tab.act(Action::Export(Export::Download(Side::Result))),
            28 => tab.act([Action::Cancel, Action::ShowLog(true)][random.usize(..2)].clone()),
            29 | 30 => self.use_the_drafts(index),
            32.. => self.use_the_source(index),
            _ => (self.storage.is_full, self.is_plain) = (!self.storage.is_full, false),
        }
    }

    fn type_into(&mut self, index: usize, side: Side, pasted: &str) {
        let tab = &mut self.tabs[index];
        let side = if matches!(tab.state.pane(side).text, PaneText::Typed) { side } else { Side::Input };
        let PaneText::Typed = tab.state.pane(side).text else { return };
        let old = tab.text(side);
        let note = format!("; {}\n", self.random.u64(..));
        let (range, insert) = match self.random.u8(..8) {
            0 => (0..old.len(), pasted),
            1 => (0..0, &*format!("mistake {note}")),
            2 => (0..old.find('\n').unwrap_or(0), &*note),
            _ => (old.len()..old.len(), &*note),
        };
        let mut new = old.clone();
        new.replace_range(range.clone(), insert);
        tab.edit(side, range, insert);
        assert_eq!(tab.text(side), new, "seed {}", self.seed);
        self.owed.remove(&old);
        self.owed.insert(new);
    }

    fn use_the_source(&mut self, index: usize) {
        let (random, tab) = (&mut self.random, &mut self.tabs[index]);
        let typed = format!(
            "{} {};\n",
            ["mistake", "crash", "int", "int", "int", "int"][random.usize(..6)],
            random.u64(..)
        );
        let action = match (random.u8(..11), &tab.state.document.source) {
            (0, _) => return tab.open_named(Side::Input, "file.c", &typed),
            (1, _) => SourceAction::FetchCompiler,
            (2, _) => SourceAction::CancelFetch,
            (10, _) if tab.state.document.is_own_log() => return,
            (10, _) => {
                return tab.act(Action::RunPipeline(random.choice(LEVELS)));
            }
            (_, None) => SourceAction::Start,
            (3, Some(_)) => SourceAction::Attach,
            (4, Some(source)) => {
                let level = random.choice(Level::ALL).unwrap();
                SourceAction::Configure(SourceOptions { level, ..source.options.clone() })
            }
            (_, Some(source)) => {
                let old = source.text.to_string();
                tab.type_source(&typed);
                assert_eq!(tab.source(), Some(typed + &old), "seed {}", self.seed);
                self.owed.remove(&old);
                return self.owed.extend(tab.source());
            }
        };
        tab.act(Action::Source(action));
    }

    fn use_the_drafts(&mut self, index: usize) {
        let tab = &mut self.tabs[index];
        tab.act(Action::Drafts(DraftAction::List));
        tab.finish(&WITHOUT_ENGINE, &mut self.storage);
        let Some(draft) = self.random.choice(tab.state.drafts()) else { return };
        tab.act(Action::Drafts(DraftAction::Open(draft.id.clone())));
        if self.random.u8(..3) == 0 {
            // The user has looked at it, and so knows which texts go.
            for tab in &mut self.tabs {
                tab.finish(&WITHOUT_ENGINE, &mut self.storage);
            }
            let stored = self.storage.drafts.get(&draft.id).cloned();
            let stored =
                stored.and_then(|(head, texts)| Document::restore(Save { head, texts: Some(texts) }));
            let holders =
                self.tabs.iter().map(|tab| &tab.state.document).filter(|open| open.has_draft(&draft.id));
            for document in holders.chain(stored.as_ref().map(|(document, _)| document)) {
                texts_of(document).for_each(|text| _ = self.owed.remove(&text));
            }
            self.tabs[index].act(Action::Drafts(DraftAction::Delete(vec![draft.id])));
            self.tabs[index].finish(&[Queue::Storage], &mut self.storage);
            self.is_plain = false;
        }
    }

    /// The address leads back to what is on screen. Where edits would be lost, the browser asks, and the user stays.
    fn reload(&mut self, index: usize) {
        let tab = &mut self.tabs[index];
        let is_compared = self.is_plain && self.random.bool();
        if is_compared {
            tab.settle(&mut self.storage);
        }
        if tab.state.has_unsaved_edits() {
            return;
        }
        let shown = |tab: &BrowserTab| {
            let View { input, second, source, settings, .. } = tab.state.document.to_link();
            (
                input,
                second,
                source,
                settings,
                tab.state.document.place().filter(|_| !tab.state.address.is_link()),
            )
        };
        let (before, was_halted) = (shown(tab), tab.state.halted.is_some() || tab.state.holdup().is_some());
        tab.reload(&mut self.storage);
        // A log is only found to be one by running it.
        if is_compared && !was_halted {
            tab.settle(&mut self.storage);
            assert_eq!(shown(tab), before, "seed {}", self.seed);
        }
    }

    fn check_what_is_shown(&mut self, index: usize) {
        let tab = &mut self.tabs[index];
        let (state, downloads) = (&tab.state, std::mem::take(&mut tab.downloads));
        if state.document.is_comparing() {
            assert!(downloads.iter().all(|text| *text == tab.text(Side::Result)), "seed {}", self.seed);
        }
        let is_current =
            state.openings > 0 && !state.is_running() && state.halted.is_none() && !state.is_veiled();
        if !is_current {
            return assert!(downloads.is_empty() || state.document.is_comparing(), "seed {}", self.seed);
        }
        if let Some(source) = state.document.source.as_ref().filter(|source| !source.is_detached) {
            let clang_job = source.job();
            let made = clang::compile(&clang_job.arguments, &clang_job.name, &clang_job.text.to_string());
            let example = Document::example();
            let is_recorded = example.source.as_ref() == Some(source)
                && example.text(Side::Input) == state.document.text(Side::Input);
            if source.is_changed || !is_recorded && made.output != tab.text(Side::Input) {
                assert!(state.is_dimmed() && state.holdup().is_some(), "seed {}", self.seed);
                return assert!(downloads.is_empty() || state.document.is_comparing(), "seed {}", self.seed);
            }
            assert!(state.source_messages().is_empty(), "seed {}", self.seed);
        }
        if let Some(level) = state.document.pipeline {
            let clang_job = match state.document.followed_source() {
                Some(source) => ClangJob::optimise_source(&source.options, &source.text, level),
                None => ClangJob::optimise_module(&Outline::of(state.document.text(Side::Input)), level),
            };
            let made = clang::compile(&clang_job.arguments, &clang_job.name, &clang_job.text.to_string());
            assert!(
                state.holdup().is_some() || state.pane_text(Side::Result) == made.output,
                "seed {}",
                self.seed
            );
            self.logs_shown += usize::from(state.holdup().is_none());
            return;
        }
        let (texts, settings) = (SIDES.map(|side| tab.text(side)), state.settings());
        let key = format!("{settings:?}{}\0{}", texts[0], texts[1]);
        let run = self.expected.entry(key).or_insert_with(|| run_afresh(&texts, settings));
        let shown = state.answers.run.as_ref().unwrap();
        assert_eq!(
            (&shown.verdict, &shown.diagnostics),
            (&run.verdict, &run.diagnostics),
            "seed {}",
            self.seed
        );
        assert_eq!(state.is_dimmed(), run.outcome.is_none(), "seed {}", self.seed);
        let Some(outcome) = &run.outcome else {
            assert!(matches!(state.pane(Side::Input).text, PaneText::Typed), "seed {}", self.seed);
            return assert!(downloads.is_empty() || state.document.is_comparing(), "seed {}", self.seed);
        };
        for (side, pane) in SIDES.into_iter().zip([&outcome.input, &outcome.result]) {
            let is_log_shown = side == Side::Input && state.focus.showing_log;
            let expected =
                pane.text.as_deref().filter(|_| !is_log_shown).unwrap_or(texts[side as usize].as_bytes());
            let shown = match state.pane(side).text {
                PaneText::Typed => tab.text(side).into_bytes(),
                PaneText::Printed(text) => text.unwrap().to_vec(),
            };
            assert!(
                shown == expected && state.answers.lines.marks[side as usize] == pane.marks,
                "seed {}",
                self.seed
            );
            assert!(
                side == Side::Input || downloads.iter().all(|text| text.as_bytes() == expected),
                "seed {}",
                self.seed
            );
        }
    }

    /// Opens every draft, in a new tab and in each tab that would not close without asking.
    fn gets_every_text_back(&mut self) {
        self.tabs.iter_mut().for_each(|tab| tab.finish(&WITHOUT_ENGINE, &mut self.storage));
        self.tabs.retain(|tab| tab.state.has_unsaved_edits());
        self.tabs.push(BrowserTab::open("", &mut self.storage));
        for tab in &mut self.tabs {
            tab.act(Action::Drafts(DraftAction::List));
            tab.finish(&WITHOUT_ENGINE, &mut self.storage);
            for draft in tab.state.drafts() {
                tab.act(Action::Drafts(DraftAction::Open(draft.id)));
                tab.finish(&WITHOUT_ENGINE, &mut self.storage);
                texts_of(&tab.state.document).for_each(|text| _ = self.owed.remove(&text));
            }
        }
        assert!(self.owed.is_empty(), "seed {} loses {:.300?}", self.seed, self.owed);
    }
}

fn texts_of(document: &Document) -> impl Iterator<Item = String> {
    let source = document.source.iter().map(|source| &source.text);
    SIDES.into_iter().map(|side| document.text(side)).chain(source).map(String::from)
}

fn run_afresh(texts: &[String; 2], settings: &Settings) -> Run {
    let [input, second] = texts.clone().map(|text| Some(text.into()));
    let job = Job { input, second, settings: settings.clone() };
    let Report::Run(run) = Session::default().answer(Request::Run(job)) else { unreachable!() };
    *run
}
