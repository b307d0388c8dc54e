//! Explains code whose locations are in a subprogram other than its function's.

use super::{Account, Examiner};
use crate::analysis::causes::{Sign, Strays};
use crate::present::data::{marked_up, prose};
use crate::present::wording::text;
use crate::transform::repair::CallSite;

impl Examiner<'_> {
    pub(super) fn strays(&self, strays: &Strays, sign: Sign, is_certain: bool) -> Account {
        let &Strays { function, foreign, holder, location, count, own_count } = strays;
        let [called, other] = self.apart(function, foreign);
        let bare_facts = prose("{} has code in the scopes of {}", [called.clone(), other.clone()]);
        let lines = text(if count == 1 {
            "one instruction or record".into()
        } else {
            format!("{count} instructions or records")
        });
        let own = text(if own_count == 0 { "none".into() } else { own_count.to_string() });
        let template = "{} has {} in the scopes of {}, and {} in its own.";
        let mut evidence = vec![prose(template, [called.clone(), lines, self.described(foreign), own])];
        let holder = holder.map(|holder| self.function(holder));
        evidence.push(match (sign, holder) {
            (Sign::Inlined(CallSite::Known(_)), _) => {
                marked_up("That code names no call site, though the same callee’s code next to it does.")
            }
            (Sign::Inlined(_), _) => marked_up("That code’s locations name no call site."),
            (Sign::Outlined, Some(holder)) => {
                prose("{} refers to {}, and no longer has most of that code.", [holder, called.clone()])
            }
            (Sign::Borrowed, Some(holder)) => prose(
                "{} has the same locations on other instructions, so that code was not copied from there.",
                [holder],
            ),
            (_, Some(holder)) => prose("That is the subprogram of {}.", [holder]),
            (_, None) => marked_up("No function has that subprogram."),
        });
        let (title, repair) = match sign {
            Sign::NewSubprogram | Sign::Outlined => (
                prose("the code of {} kept the scopes that it had in {}", [called, other]),
                marked_up(
                    "Its locations and variables keep their lines, and move to the function’s own subprogram.",
                ),
            ),
            Sign::Borrowed => (
                prose("new code in {} has a location that was left over from {}", [called, other]),
                prose(
                    "{} is not the place of that code, so it gets line 0, which means none.",
                    [self.described(location)],
                ),
            ),
            Sign::Inlined(site) => (
                prose("{} was inlined into {} without a call site", [other, called]),
                match site {
                    CallSite::Known(site) => {
                        prose("The code gets the call site of its neighbour, {}.", [self.described(site)])
                    }
                    CallSite::Beside(model) => prose(
                        "The call site is a guess: the place of the code next to it, {}.",
                        [self.described(model)],
                    ),
                    CallSite::Unknown => {
                        marked_up("The module does not tell the call site, so it is put at line 0.")
                    }
                },
            ),
        };
        Account { title: if is_certain { title } else { bare_facts }, evidence, repair }
    }
}
