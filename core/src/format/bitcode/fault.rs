//! Why reading bitcode stopped, and the message for the user.

use super::producer::Producer;
use crate::format::refusal;
use crate::format::text::Diagnostic;
use crate::transform::release::Release;

pub(super) type Step<T = ()> = Result<T, Fault>;

/// Boxed, so that a result fits in registers.
pub(super) struct Fault(Box<Cause>);

enum Cause {
    Cut,
    Damaged(String),
    Unknown(String),
    Limit(String),
    OnlySummary,
    TooOld,
}

impl Fault {
    #[cold]
    pub(crate) fn cut() -> Self {
        Self(Cause::Cut.into())
    }

    #[cold]
    pub(crate) fn damaged(clause: &str) -> Self {
        Self(Cause::Damaged(clause.into()).into())
    }

    /// The file has a code for `what` that no release from 5 to 22 uses. That means a damaged file only if
    /// one of those releases wrote it.
    #[cold]
    pub(crate) fn unknown(what: &str, number: u64) -> Self {
        Self::unknown_thing(format!("{what} (number {number})"))
    }

    #[cold]
    pub(crate) fn unknown_thing(what: String) -> Self {
        Self(Cause::Unknown(what).into())
    }

    #[cold]
    pub(crate) fn limit(clause: String) -> Self {
        Self(Cause::Limit(clause).into())
    }

    pub(crate) fn only_summary() -> Self {
        Self(Cause::OnlySummary.into())
    }

    pub(crate) fn too_old() -> Self {
        Self(Cause::TooOld.into())
    }

    /// `offset` is the byte of the bitcode at which reading stopped.
    pub(crate) fn explain(self, producer: &Producer, offset: usize) -> Diagnostic {
        const AGAIN: &str = "write or copy the file again, as binary data";
        const AS_TEXT: &str = "make it text with the `llvm-dis` of the toolchain that wrote it";
        let (oldest, newest) = (Release::OLDEST, Release::NEWEST);
        let clause = match *self.0 {
            Cause::Cut => return refusal("the bitcode is cut short", AGAIN),
            Cause::Limit(clause) => return refusal(clause, None),
            Cause::OnlySummary => {
                return refusal(
                    "this is a ThinLTO index or summary, which holds no IR",
                    "open the object files that it was made from",
                );
            }
            Cause::TooOld => {
                return refusal(
                    format!("{producer} wrote this bitcode, and it is read from LLVM {oldest} on"),
                    AS_TEXT,
                );
            }
            Cause::Unknown(what) if !producer.is_known() => {
                let lacked = format!("{what} that no LLVM from {oldest} to {newest} has");
                return refusal(format!("{producer} wrote this bitcode, with {lacked}"), AS_TEXT);
            }
            Cause::Unknown(what) => format!("it has {what} that its release cannot write"),
            Cause::Damaged(clause) => clause,
        };
        if producer.is_known() {
            refusal(format!("the bitcode is damaged near byte {offset}: {clause}"), AGAIN)
        } else {
            let doubt = format!("is damaged near byte {offset}, or in a form that LLVM {newest} lacks");
            refusal(format!("the bitcode, which {producer} wrote, {doubt}: {clause}"), AS_TEXT)
        }
    }
}

#[inline]
pub(super) fn require(holds: bool, clause: &str) -> Step {
    if holds { Ok(()) } else { Err(Fault::damaged(clause)) }
}

/// The entry of a table that the file has filled. `what` names one entry.
#[inline]
pub(super) fn entry<T: Copy>(table: &[T], index: u64, what: &str) -> Step<T> {
    at(table, index).ok_or_else(|| undefined(what))
}

#[cold]
pub(super) fn undefined(what: &str) -> Fault {
    Fault::damaged(&format!("it uses {what} that it does not define"))
}

/// The meaning of a number in a table of the format itself.
#[inline]
pub(super) fn meaning<T: Copy>(table: &[T], number: u64, what: &str) -> Step<T> {
    at(table, number).ok_or_else(|| Fault::unknown(what, number))
}

#[inline]
pub(super) fn at<T: Copy>(table: &[T], index: u64) -> Option<T> {
    table.get(usize::try_from(index).ok()?).copied()
}

/// `number` as a narrower type.
#[inline]
pub(super) fn narrow<T: TryFrom<u64>>(number: u64) -> Step<T> {
    T::try_from(number).map_err(|_| Fault::damaged("a number is too large for its field"))
}
