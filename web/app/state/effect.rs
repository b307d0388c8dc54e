//! The effects: all that the state asks of the browser and the workers. Their results return as
//! [`News`](super::News).

use super::action::Copyable;
use super::address::Address;
use super::compiler::CompilerEffect;
use super::draft::{DraftId, Save};
use super::lesson::Place;
use super::stream::Held;
use clonescope::protocol::{Request, Side};
use clonescope_web::layout::Outline;
use std::ops::Range;

pub enum Effect {
    /// Starts the engine's worker if need be. It is asked one thing at a time.
    Ask(Request),
    StopEngine,
    /// Reads these byte ranges, and reports them with the ticket.
    Read(u32, Held, Vec<Range<u64>>),
    LayOut(Outline),
    Compiler(CompilerEffect),
    /// After this many milliseconds, reports a pause in typing since this revision.
    AwaitPause(u32, u32),

    PushAddress(Address),
    ReplaceAddress(Address),
    FetchStep(Place),

    /// Lists the drafts. Storage handles effects in the order in which they are given.
    List,
    Load(DraftId),
    Save(Box<Save>),
    Rename(DraftId, String),
    /// Deletes a draft. If a revision is given, the draft is kept if it has been saved again since.
    Delete(DraftId, Option<u32>),
    /// Records the draft whose run is under way. If the run crashes the tab, the next visit does not start it
    /// again unasked.
    Suspect(Option<DraftId>),

    /// Keeps a short value under a key, for later visits.
    Remember(String, String),

    Copy(Copyable, String),
    Download {
        name: String,
        text: String,
    },
    /// Scrolls a pane to a line.
    Reveal(Side, u32),
    RevealSource(u32),
    /// Scrolls each pane to a line of its own. They are level again once the user scrolls.
    RevealApart([u32; 2]),
    /// Completes the tooltip of the node that was hovered in a pane.
    Describe(Side, String),
}
