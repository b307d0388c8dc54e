//! The words for lost subprograms and lines, and for new code that has none.

use super::{Narrator, TOLD};
use crate::analysis::diff::{LostLine, Move, NoSubprogram, RootChange};
use crate::analysis::finding::{Finding, LineLoss};
use crate::hashing::IndexSet;
use crate::present::data::{Prose, Story, counted, marked_up, prose};
use crate::present::names;
use crate::present::wording::{abridged, story, text};

impl Narrator<'_> {
    /// A clause.
    pub(super) fn line_loss_title(&self, loss: LineLoss, change: &RootChange) -> Prose {
        let function = Prose::from(names::mention(self.diff, change.root));
        let count = loss.instructions(change).len();
        let (insts, lost) = (text(counted(count, "instruction")), loss.lines(change));
        let plural = |one, many| text(if count == 1 { one } else { many });
        match loss {
            LineLoss::Subprogram => match change.no_subprogram {
                Some(NoSubprogram::NotCopied) => {
                    let origin = self.diff.twin(change.root).unwrap_or(change.root);
                    prose(
                        "{}, a copy of {}, has no debug info",
                        [function, names::mention(self.diff, origin).into()],
                    )
                }
                Some(NoSubprogram::NotMade) => prose("the new function {} has no debug info", [function]),
                _ => prose("{} lost its subprogram", [function]),
            },
            LineLoss::Dropped => {
                prose("{} lost {} `!dbg` in {}{}", [insts, plural("its", "their"), function, moves(lost)])
            }
            LineLoss::Zeroed if lost.iter().all(|lost| lost.excuse == Some(Move::Merged)) => prose(
                "{} {} merged onto line 0 in {}, as LLVM’s rules allow",
                [insts, plural("was", "were"), function],
            ),
            LineLoss::Zeroed => prose("{} went to line 0 in {}{}", [insts, function, moves(lost)]),
            LineLoss::NeverGiven => prose(
                "{} {} no `!dbg` in {}",
                [text(counted(count, "new instruction")), plural("has", "have"), function],
            ),
        }
    }

    pub(super) fn line_loss_story(&self, loss: LineLoss, change: &RootChange) -> Story {
        let lost = || abridged(loss.lines(change).iter(), TOLD, |lost| self.lost_line(change, lost));
        let (question, causes, remark) = match loss {
            LineLoss::Subprogram => (
                "What does a function without a subprogram lose?",
                vec![prose("{} has no `!dbg` attachment.", [self.item(change.root)])],
                "The back end emits neither lines nor variables for such a function. A pass that replaces or copies a function has to give the new one a subprogram.",
            ),
            LineLoss::Dropped => (
                "Which instructions lost their location?",
                lost(),
                "Such an instruction has no line of its own in a debugger or a profile. LLVM’s rules ask for that when code moves to where it runs under other conditions. Code that stays in its block should keep its location.",
            ),
            LineLoss::Zeroed => (
                "Which instructions are now at line 0?",
                lost(),
                "Line 0 means no line. LLVM’s rules ask for it when one instruction stands for several on different lines, or when a call moves to where it runs under other conditions.",
            ),
            LineLoss::NeverGiven => (
                "Which new instructions have no location?",
                abridged(change.unlocated.iter(), TOLD, |&inst| {
                    prose("{} is new.", [self.instruction(change, inst)])
                }),
                "A debugger takes such an instruction for part of the line before it. Give it the location of the code that it replaces, if there is any.",
            ),
        };
        Story { remark: marked_up(remark), ..story(question, causes) }
    }

    fn lost_line(&self, change: &RootChange, lost: &LostLine) -> Prose {
        let place = |item| prose("{} ({})", [text(names::source_place(self.diff, item)), self.item(item)]);
        let place = self.diff.lost_location(change, lost).map(place).unwrap_or_default();
        let excuse = lost.excuse.map(|excuse| format!(", and was {}", moved(excuse)));
        prose(
            "{} was at {}{}.",
            [self.instruction(change, lost.inst), place, text(excuse.unwrap_or_default())],
        )
    }

    pub(super) fn lost_version_story(&self, finding: &Finding) -> Story {
        let flags = finding.subjects.first().map(|&flags| self.item(flags)).unwrap_or_default();
        let causes = vec![
            prose("In the input, {} sets `Debug Info Version` to 3. In the result it does not.", [flags]),
            marked_up("LLVM’s tools strip all debug info from such a module as they load it."),
        ];
        story("Why is all debug info lost?", causes)
    }
}

/// "; they were hoisted, so LLVM’s rules allow it"
fn moves(lost: &[LostLine]) -> Prose {
    let excuses: Vec<Move> = lost.iter().filter_map(|lost| lost.excuse).collect();
    let subject = match excuses.len() {
        0 => return Prose::new(),
        1 if lost.len() == 1 => "it was".into(),
        1 => "1 of them was".into(),
        count if count == lost.len() => "they were".into(),
        count => format!("{count} of them were"),
    };
    let words: IndexSet<&str> = excuses.into_iter().map(moved).collect();
    text(format!("; {subject} {}, so LLVM’s rules allow it", Vec::from_iter(words).join(" or ")))
}

fn moved(excuse: Move) -> &'static str {
    match excuse {
        Move::Hoisted => "hoisted",
        Move::HoistedFromLoop => "hoisted out of a loop",
        Move::Sunk => "sunk",
        Move::Merged => "merged with another",
    }
}
