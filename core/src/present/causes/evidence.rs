//! The title, evidence and repair of each kind of mistake.

use super::{Account, Examiner};
use crate::analysis::causes::{Cause, Clue, Mistake};
use crate::ir::{GlobalId, Key, MdId};
use crate::present::data::{Prose, counted, marked_up, prose};
use crate::present::names::shortened;
use crate::present::wording::{code, noun, text};

impl Examiner<'_> {
    pub(super) fn account(&self, mistake: &Mistake) -> Account {
        let (name, described, number) =
            (|node| self.name(node), |node| self.described(node), |node| self.number(node));
        let (called, symbol) = (|function| self.function(function), |function| self.symbol(function));
        let (title, evidence, repair) = match mistake.clue {
            Clue::Strays(strays, sign) => return self.strays(&strays, sign, mistake.causes.len() == 1),
            Clue::Copy { function, copy, original, units } => return self.copy(function, [copy, original], units),
            Clue::SecondAttachment { function, kept, extra } => (
                prose("{} was given a `!dbg` when it already had one", [called(function)]),
                vec![prose("It has both {} and {}.", [described(kept), described(extra)])],
                prose("{} keeps only {}.", [symbol(function), number(kept)]),
            ),
            Clue::AttachedDeclaration { function, subprogram } => (
                prose("{} has no body, but has the subprogram of a definition", [called(function)]),
                vec![prose("It is only declared, and its subprogram {} is `distinct`.", [described(subprogram)])],
                prose("{} no longer has a `!dbg`.", [symbol(function)]),
            ),
            Clue::NoDefinition { function, subprogram, .. } => (
                prose("{} has a body, but its subprogram only declares it", [called(function)]),
                vec![prose("Its subprogram {} is not marked as a definition.", [described(subprogram)])],
                marked_up("It gets a subprogram that is a definition. If it named no unit, that is a guess: the module’s first."),
            ),
            Clue::Shared { function, keeper, subprogram, own } => {
                let shared = prose("{} and {} both have the subprogram {}.", [symbol(keeper), symbol(function), described(subprogram)]);
                let spare = own.map(|own| prose("The code of {} lies in {}, which no function has.", [symbol(function), described(own)]));
                (
                    prose("{} has the subprogram of {}, and none of its own", [symbol(function), called(keeper)]),
                    [shared].into_iter().chain(spare).collect(),
                    match own {
                        Some(own) => prose("{} gets {}, where its code lies.", [symbol(function), number(own)]),
                        None => prose("{} gets a copy of the subprogram, and its scopes and variables move there.", [symbol(function)]),
                    },
                )
            }
            Clue::Loops { function, foreign } => (
                prose("the loops of {} kept their old locations when its code got new scopes", [called(function)]),
                vec![prose("The locations in an `!llvm.loop` lie in {}, though the instructions do not.", [described(foreign)])],
                marked_up("The loops’ locations keep their lines, and move to the scopes of the code around them."),
            ),
            Clue::Calls { function, callee, count } => (
                prose("{} calls {} without a location", [called(function), called(callee)]),
                [marked_up("Both have debug info, so the inliner would need the call’s location as the call site.")]
                    .into_iter()
                    .chain((count > 1).then(|| prose("{} has {} such calls.", [called(function), text(count.to_string())])))
                    .collect(),
                marked_up("The module does not tell the line, so each such call gets line 0, which means none."),
            ),
            Clue::Records { function, variable, declared_in, located_in, count } => {
                let records = text(counted(count, "record"));
                let evidence = vec![
                    prose("{} belongs to {}, but the location of its record lies in {}.", [described(variable), described(declared_in), number(located_in)]),
                    prose("The function has {} like this.", [records]),
                ];
                let evidence = evidence.into_iter().take(count).collect();
                match mistake.causes[0] {
                    Cause::VariablesNotRemapped => (
                        prose(match mistake.causes {
[_] => "the records of {} still describe the variables of {}",
_ => "{} has records of the variables of {}, at locations that do not lie there",
}, self.apart(function, declared_in)),
                        evidence,
                        marked_up("Each such record gets a version of its variable in the subprogram of its location."),
                    ),
                    _ => (
                        prose("a record of {} in {} has the location of other code", [name(variable), called(function)]),
                        evidence,
                        marked_up("Each such record keeps its line and gets its variable’s scope. For an inlined variable the call site is a guess: that of the callee’s nearest code."),
                    ),
                }
            }
            Clue::Retained { subprogram, node, owner } => (
                prose("{} has the `retainedNodes` of another subprogram", [name(subprogram)]),
                vec![prose("{} retains {}, which belongs to {}.", [described(subprogram), described(node), described(owner)])],
                prose("{} now retains versions of its own.", [number(subprogram)]),
            ),
            Clue::AssignIds { function, keeper, count } => (
                prose("{} uses the assign IDs of {}", [called(function), called(keeper)]),
                vec![prose("The two share {}. An ID links a store to its records, within one function.", [text(counted(count, "assign ID"))])],
                prose("{} gets IDs of its own.", [symbol(function)]),
            ),
            Clue::Arguments { function, kept, renumbered } => (
                prose("{} and {} are both argument {} of {}", [name(kept), name(renumbered), self.field(kept, Key::Arg), called(function)]),
                vec![prose("{} and {} lie in the function’s own subprogram, and neither is inlined.", [described(kept), described(renumbered)])],
                prose("The order of the parameters is a guess: {} keeps its number, and {} gets the lowest that is free.", [name(kept), name(renumbered)]),
            ),
            Clue::Fragment { variable, offset, bits, is_whole } => (
                prose(if is_whole { "a fragment of {} is all of it" } else { "a fragment of {} does not fit in it" }, [name(variable)]),
                vec![prose("It gives {} from bit {} of {}.", [text(counted(bits, "bit")), text(offset.to_string()), described(variable)])],
                marked_up(match offset {
                    0 => "The fragment is left out, so the value stands for the whole variable.",
                    _ => "The variable gets a copy of its type that is wide enough. That is a guess, since the offset may be what is wrong.",
                }),
            ),
            Clue::MergedType { variable, ty, reach, keeper } => {
                let identifier = code(shortened(&self.ctx.syms.text(self.ctx.meta.string(ty, Key::Identifier))));
                let (size, reach) = (text(counted(self.ctx.bits(ty, Key::Size), "bit")), text(reach.to_string()));
                (
                    prose("the fragments of {} do not fit its type {}, which linking may have replaced", [name(variable), name(ty)]),
                    vec![
                        prose("The fragments of {} reach to bit {}, and {} has only {}.", [described(variable), reach, described(ty), size]),
                        prose("That type has the identifier {}. Of all types with one identifier, the linker keeps only the first.", [identifier]),
                        match keeper {
                            Some(unit) => prose("It comes from the unit {}, which is not the variable’s.", [name(unit)]),
                            None => marked_up("The module has several units. `clonescope check` on the modules before the link shows whether they disagree."),
                        },
                    ],
                    marked_up("The fragments stay, and the variable gets a copy of the type that is wide enough. Its size is a guess, and the members of the lost type are gone."),
                )
            }
            Clue::Methods { first, class, count } => (
                prose("the method {} is defined in {} without being declared there", [name(first), name(class)]),
                [
                    prose("{} has no `declaration`, and its scope {} has an `identifier`.", [described(first), described(class)]),
                    marked_up("`opt` and the linker merge such types. They then reject the method, and drop all debug info."),
                ]
                .into_iter()
                .chain((count > 1).then(|| text(format!("The module has {count} such methods."))))
                .collect(),
                marked_up("Each such method gets a declaration."),
            ),
            Clue::Temporary { node } => (
                prose("the {} {} is a temporary that was never replaced", [text(noun(self.ctx.meta.kind(node))), name(node)]),
                vec![prose("LLVM printed {} as `<temporary!>`, which it cannot read back.", [described(node)])],
                marked_up("It becomes an ordinary node as it stands. What was meant to replace it is not in the module."),
            ),
            Clue::UnlistedUnit { unit, has_list } => (
                prose("the compile unit {} is missing from `!llvm.dbg.cu`", [name(unit)]),
                vec![match has_list {
                    true => prose("The module uses {}, but the list does not have it.", [described(unit)]),
                    false => prose("The module uses {}, and has no such list at all.", [described(unit)]),
                }],
                marked_up("The unit is added to the list."),
            ),
            Clue::EmptyUnitList => (
                marked_up("the module has an empty `!llvm.dbg.cu`"),
                vec![marked_up("LLVM takes the list for debug info, finds no version for it, and warns.")],
                marked_up("The list is removed."),
            ),
            Clue::Version(version) => (
                marked_up("LLVM’s tools drop this debug info, since no module flag sets `Debug Info Version` to 3"),
                vec![version.map_or_else(|| marked_up("The module has no such flag."), |version| text(format!("The flag says {version}.")))],
                marked_up("The flag is set to 3."),
            ),
        };
        Account { title, evidence, repair }
    }

    fn copy(
        &self,
        function: Option<GlobalId>,
        [copy, original]: [MdId; 2],
        units: Option<[MdId; 2]>,
    ) -> Account {
        let kind = text(noun(self.ctx.meta.kind(copy)));
        let mut evidence = vec![prose(
            "{} and {} say the same of the source.",
            [self.described(original), self.number(copy)],
        )];
        evidence.push(match function {
            Some(function) => {
                prose("{} uses both, and no other function needs a second one.", [self.function(function)])
            }
            None => prose("Only {} is in `!llvm.dbg.cu`.", [self.number(original)]),
        });
        evidence.extend(units.map(|[copy, original]| {
            prose(
                "The compile unit {} was copied with it, as {}.",
                [self.described(original), self.number(copy)],
            )
        }));
        Account {
            title: prose("the {} {} was copied, and now exists twice", [kind, self.name(original)]),
            evidence,
            repair: prose(
                "{} gives way to {}, and so does what was copied with it.",
                [self.number(copy), self.number(original)],
            ),
        }
    }

    fn field(&self, node: MdId, key: Key) -> Prose {
        text(self.ctx.meta.number(node, key).to_string())
    }
}
