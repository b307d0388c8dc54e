//! The inputs of the reducer: the user's actions, and news from the browser and the workers.

use super::address::Address;
use super::arrangement::{Panel, Room};
use super::compiler::CompilerNews;
use super::document::{Figure, File, Tab};
use super::draft::{DraftId, Save, Saved, Summary};
use super::lesson::{LessonAction, Place, Reading};
use super::passes::PassFilter;
use super::source_editing::SourceAction;
use super::stream::Held;
use super::task::Task;
use super::text::Edit;
use clonescope::link::Level;
use clonescope::protocol::{GraphQuery, Report, Settings, Side, Target};
use clonescope_web::layout::Layout;
use clonescope_web::worker::Failure;
use serde::Deserialize;

/// What the user does.
#[derive(Clone, Debug)]
pub enum Action {
    Editor(Side, EditorEvent),
    Source(SourceAction),
    /// Chooses one of clang's pipelines, or with `None` our own passes.
    RunPipeline(Option<Level>),
    Configure(Settings),
    Choose(Task),
    PickFunction(Option<String>),
    Select(Option<Target>),
    /// Pins or unpins the selected node, as the caller of a clone would in its value map.
    Pin(bool),
    Query(GraphQuery),
    Step(Option<u32>),
    Show(Tab),
    Display(Figure),
    FindVariable(String),
    /// Selects the variable with this key, and perhaps a pass of its history.
    PickVariable(String, Option<u32>),
    FindPass(String, PassFilter),
    Fold(bool),
    Wrap(bool),
    Give(Panel, Room),
    /// Exchanges the two texts of a comparison.
    Swap,
    ShowLog(bool),
    Goto(Side, u32),
    /// Starts reducing a finding, or stops.
    Reduce(Option<u32>),
    Lesson(LessonAction),
    /// Opens a step of a lesson as it was written.
    StartStep(Place),
    /// Opens a step with the user's last edit of it, if there is one.
    ResumeStep(Place),
    /// Opens another module of the archive that a pane's text came from.
    OpenMember(Side, String),
    Drafts(DraftAction),
    Export(Export),
    /// Makes one of the further modules the input.
    ShowOther(usize),
    LeaveOut(usize),
    EditNote(bool),
    WriteNote(String),
    /// Chooses the panels that an embedded view is to have.
    Embed(Vec<Panel>),
    Share,
    Cancel,
    Retry,
    Dismiss,
}

/// What the user did in a pane.
#[derive(Clone, Debug, Deserialize)]
pub enum EditorEvent {
    /// Made these edits one after another, which left the cursor on this line.
    Edited { edits: Vec<Edit>, cursor: u32 },
    /// Moved the cursor to this line.
    Pointed(u32),
    /// Rested the pointer on a reference to the node that this line defines.
    Hovered(u32),
    /// Asked to fold these lines.
    Folded(u32, u32),
    /// Opened a fold, perhaps by moving the cursor to a line in it.
    Unfolded { first: u32, last: u32, cursor: Option<u32> },
    /// Scrolled or resized it.
    Viewed(Viewport),
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Viewport {
    /// The lines that are drawn.
    pub lines: Vec<u32>,
    /// How many characters fit on a row.
    pub columns: u32,
}

#[derive(Clone, Debug)]
pub enum DraftAction {
    List,
    Open(DraftId),
    Rename(DraftId, String),
    Delete(Vec<DraftId>),
}

/// A way to copy or download something that the page shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Copy(Copyable),
    Download(Side),
    DownloadReducedTest,
    ResultAsInput,
    ReducedAsInput,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Copyable {
    Embed,
    Result,
    Link,
    Markdown,
    Command,
    Cpp,
}

/// What the browser and the workers report.
pub enum News {
    /// The page has opened, or the user has gone to another entry of the history.
    Visited(Address),
    Leaving,
    /// The user has chosen files for a pane. The list has the first of them, and the number counts them all.
    Files(Side, Vec<File>, usize),
    /// The user has chosen a log of this name, which is too large for an editor.
    LogFile(String, Held),
    /// The result of the [`Effect::Read`](super::Effect::Read) with this ticket, if the bytes are still
    /// available.
    Stretches(u32, Option<Vec<Vec<u8>>>),
    Step(Place, Result<Box<Reading>, String>),
    Listed(Vec<Summary>),
    Loaded(DraftId, Option<Box<Save>>),
    Saved(DraftId, Saved),
    /// Typing has paused since this revision.
    Paused(u32),
    Engine(Result<Report, Failure>),
    Compiler(CompilerNews),
    Layout(Result<Result<Layout, String>, Failure>),
    /// Whether the clipboard took it.
    Copied(Copyable, bool),
    /// Something could not be done, and this sentence says so.
    Failed(String),
}
