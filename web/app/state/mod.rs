//! The page's one state, and the reducer that changes it. Nothing here touches the browser: an [`Action`] or
//! [`News`] comes in, and [`Effect`]s go out.
//!
//! Each file holds one of three things: data that does not depend on the state (such as `document` and
//! `answers`), one part of the reducer, or the queries through which the views read the state.

mod action;
mod address;
mod align;
mod answers;
mod arrangement;
pub mod clang;
mod compiler;
mod course;
mod document;
mod draft;
pub mod drawing;
mod editing;
mod effect;
mod embedding;
mod exchange;
mod export;
mod files;
mod functions;
mod keeping;
pub mod lesson;
mod navigation;
mod panes;
mod passes;
mod pipeline;
mod sharing;
mod snippets;
mod source;
mod source_editing;
mod source_lines;
mod stream;
mod studying;
mod task;
#[cfg(test)]
mod tests;
mod text;
mod variables;
mod wrap;

pub use action::{Action, Copyable, DraftAction, EditorEvent, Export, News, Viewport};
pub use address::{Address, DocumentId};
pub use align::Layout as PaneLayout;
pub use answers::{Reducing, status_name};
pub use arrangement::{Panel, Room};
pub use compiler::{CompilerEffect, CompilerNews, Holdup, Setback, Supply};
pub use document::{Figure, File, Tab};
pub use draft::{Save, Saved, Summary};
pub use effect::Effect;
pub use panes::PaneText;
pub use passes::PassFilter;
pub use pipeline::LEVELS;
pub use sharing::{Link, Reach};
pub use source::Source;
pub use source_editing::SourceAction;
pub use source_lines::LossNote;
pub use stream::{Held, Timeline};
pub use task::Task;
pub use text::Text;
pub use variables::variable_key;

use answers::Answers;
use clonescope::protocol::{Finding, Operation, Settings, Verdict};
use document::Document;
use draft::DraftId;

#[derive(Default)]
pub struct State {
    pub document: Document,
    /// Counts the documents that were opened. The editors forget their undo history at each.
    pub openings: u32,
    pub answers: Answers,
    pub course: course::Course,
    /// The log whose passes are shown, if that is not the input's text.
    pub stream: Option<stream::LogStream>,
    pub compiler: compiler::Compiler,
    /// The source that the input last turned out to embed.
    embedded: Option<Source>,
    pub focus: editing::Focus,
    pub arrangement: arrangement::Arrangement,
    /// What each pane has on screen.
    pub viewports: [Viewport; 2],
    /// Why the engine was stopped. It stays so until the next change.
    pub halted: Option<Verdict>,
    /// Something that went wrong outside the engine.
    pub notice: Option<String>,
    /// The link that Share was last asked for.
    pub link: Option<Link>,
    /// What was last put on the clipboard, until the next action.
    pub copied: Option<Copyable>,

    logs: pipeline::Logs,
    visit: Visit,
    /// The panels to show, if the page is inside another.
    framed_panels: Option<Vec<Panel>>,
    /// The history's current entry.
    address: Address,
    loading: Option<navigation::Loading>,
    opening: Option<files::Opening>,
    shelf: keeping::Shelf,
    exchange: exchange::Exchange,
    effects: Vec<Effect>,
}

/// What the state is told about its environment once, as the page opens.
#[derive(Default)]
pub struct Visit {
    /// The page's address without a fragment.
    pub page: String,
    /// A string that is unique to this visit, from which the ids of new drafts are made.
    pub token: String,
    /// The last [`Effect::Suspect`] of the previous visit.
    pub suspect: Option<DraftId>,
    /// All that [`Effect::Remember`] has kept.
    pub remembered: Vec<(String, String)>,
    /// The size of the compiler's download, or 0 if the site was built without it.
    pub compiler_bytes: u32,
}

impl State {
    pub fn new(mut visit: Visit) -> Self {
        let (page, framed_panels) = embedding::read(&visit.page);
        visit.page = page.into();
        let course = course::Course::new(std::mem::take(&mut visit.remembered));
        State { visit, framed_panels, course, ..State::default() }
    }

    pub fn act(&mut self, action: Action) -> Vec<Effect> {
        self.copied = None;
        match action {
            Action::Editor(side, event) => self.handle_editor(side, event),
            Action::RunPipeline(pipeline) => self.run_pipeline(pipeline),
            Action::Source(action) => self.act_on_source(action),
            Action::Configure(settings) => self.configure(settings),
            Action::Choose(task) => self.choose(task),
            Action::PickFunction(symbol) => self.pick_function(symbol),
            Action::Select(target) => self.pick(target),
            Action::Pin(is_pinned) => self.pin(is_pinned),
            Action::Query(query) => self.document.viewpoint.query = query,
            Action::Step(step) => {
                self.document.viewpoint.step = step.filter(|&step| step < self.steps());
                self.document.viewpoint.tab = Tab::Map;
            }
            Action::Show(tab) => self.document.viewpoint.tab = tab,
            Action::Display(figure) => self.document.viewpoint.figure = Some(figure),
            Action::FindVariable(search) => self.document.viewpoint.variable_search = search,
            Action::PickVariable(key, pass) => self.pick_variable(key, pass),
            Action::FindPass(search, filter) => self.focus.pass_search = (search, filter),
            Action::Fold(folding) => (self.focus.folding, self.focus.wishes) = (Some(folding), Vec::new()),
            Action::Wrap(wraps) => self.wrap(wraps),
            Action::Give(panel, room) => self.arrangement.give(panel, room),
            Action::Swap => self.derive(Document::swap),
            Action::ShowLog(showing) => self.focus.showing_log = showing,
            Action::Goto(side, line) => self.goto(side, line),
            Action::Reduce(finding) => {
                self.answers.reducing = finding.map(Reducing::Starting);
                self.document.viewpoint.tab = Tab::Reduce;
            }
            Action::Lesson(action) => self.study(action),
            Action::StartStep(place) => self.start_step(place),
            Action::ResumeStep(place) => self.resume_step(place),
            Action::OpenMember(side, member) => self.open_member(side, member),
            Action::Drafts(action) => self.manage_drafts(action),
            Action::Export(export) => self.export(export),
            Action::ShowOther(index) => self.derive(|document| document.exchange_with_other(index)),
            Action::LeaveOut(index) => self.derive(|document| document.leave_out(index)),
            Action::EditNote(is_editing) => self.focus.is_editing_note = is_editing,
            Action::WriteNote(note) => {
                (self.document.note, self.document.is_edited) = (note, true);
                self.keep_change();
            }
            Action::Embed(panels) => self.arrangement.to_embed = Some(panels),
            Action::Share => self.share(),
            Action::Cancel if self.is_compiling() => self.abandon_job(Setback::Cancelled),
            Action::Cancel => self.cancel(),
            Action::Retry => {
                self.compiler.failed = None;
                self.revise();
            }
            Action::Dismiss => self.notice = None,
        }
        self.follow_up()
    }

    pub fn hear(&mut self, news: News) -> Vec<Effect> {
        match news {
            News::Visited(address) => self.follow_address(address),
            News::Leaving => self.suspect(self.halted.is_some()),
            News::Files(side, files, count) => self.open_files(side, files, count),
            News::LogFile(name, held) => self.open_log_file(name, held),
            News::Stretches(ticket, stretches) => self.receive_stretches(ticket, stretches),
            News::Step(place, reading) => self.receive_step(place, reading),
            News::Listed(drafts) => {
                self.receive_list(drafts);
                self.resume_newest();
            }
            News::Loaded(id, stored) => self.receive_draft(&id, stored),
            News::Saved(id, saved) => self.receive_save(&id, saved),
            News::Paused(revision) => self.pause(revision),
            News::Engine(report) => self.hear_engine(report),
            News::Compiler(news) => self.hear_compiler(news),
            News::Layout(layout) => self.hear_layout(layout),
            News::Copied(what, is_done) => self.receive_copy(what, is_done),
            News::Failed(notice) => self.notice = Some(notice),
        }
        self.follow_up()
    }

    /// Starts whatever work the state now needs, and returns all effects.
    fn follow_up(&mut self) -> Vec<Effect> {
        self.tend_log();
        self.tend_link();
        self.ask_compiler();
        self.ask_engine();
        self.ask_layout();
        self.save();
        std::mem::take(&mut self.effects)
    }

    /// Nothing is being worked out, so the page will stay as it is.
    pub fn is_settled(&self) -> bool {
        let is_open = self.openings > 0 && self.loading.is_none() && self.opening.is_none();
        is_open && self.has_all_answers() && !self.is_saving() && !self.is_compiler_busy()
    }

    /// The name of the binary file that the engine is to make text of.
    pub fn unpacking(&self) -> Option<&str> {
        Some(&self.opening.as_ref()?.next_file()?.name)
    }

    pub fn settings(&self) -> &Settings {
        &self.document.settings
    }

    pub fn task(&self) -> Task {
        Task::of(&self.settings().operation)
    }

    /// Whether the engine makes the result itself, following one release of LLVM.
    pub fn follows_release(&self) -> bool {
        matches!(self.task(), Task::Clone | Task::Optimise) && !self.document.is_log()
    }

    pub fn findings(&self) -> &[Finding] {
        self.answers.outcome.as_ref().map_or(&[], |outcome| &outcome.findings)
    }

    pub fn steps(&self) -> u32 {
        self.answers.outcome.as_ref().map_or(0, |outcome| outcome.steps)
    }

    /// The outcome on screen is for earlier texts or settings, and no new one is on its way.
    pub fn is_dimmed(&self) -> bool {
        self.answers.is_stale || self.halted.is_some() || self.holdup().is_some()
    }

    /// The outcome on screen is the one for the texts and settings on screen.
    fn is_current(&self) -> bool {
        !self.is_running() && !self.is_dimmed()
    }

    pub fn has_tab(&self, tab: Tab) -> bool {
        match tab {
            Tab::Why | Tab::Findings | Tab::Check => true,
            Tab::Map => self.steps() > 0,
            Tab::Test => self.answers.run.as_ref().is_some_and(|run| run.is_test),
            Tab::Passes => self.document.is_log(),
            Tab::Reduce => self.answers.reducing.is_some(),
        }
    }

    /// The one function picker cannot show a focus beside the function that is cloned.
    pub fn with_operation(&self, operation: Operation) -> Settings {
        let focus = self.settings().focus.clone().filter(|_| !operation.clones_one_function());
        Settings { operation, focus, ..self.settings().clone() }
    }

    /// The settings with these fixes switched on or off, naming only those that depart from
    /// the release.
    pub fn with_fixes(&self, names: &[String], on: bool) -> Settings {
        let mut settings = self.settings().clone();
        settings.with.retain(|name| !names.contains(name));
        settings.without.retain(|name| !names.contains(name));
        let fixes = self.answers.run.iter().flat_map(|run| &run.choices.fixes);
        let departing = fixes.filter(|fix| names.contains(&fix.name) && fix.standard != on);
        let switches = if on { &mut settings.with } else { &mut settings.without };
        switches.extend(departing.map(|fix| fix.name.clone()));
        settings
    }

    /// The settings for a release as it shipped.
    pub fn with_release(&self, llvm: u8) -> Settings {
        Settings { llvm, with: Vec::new(), without: Vec::new(), ..self.settings().clone() }
    }
}
