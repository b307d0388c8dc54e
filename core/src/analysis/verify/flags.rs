//! The rules for module flags. Each flag is a merge behaviour, a name, and a value that suits both.

use foldhash::HashMap;

use super::Verifier;
use crate::ir::{ConstKind, Kind, MODULE_FLAGS, Md, MdId, Sym};

/// The merge behaviours are numbered from 1 to 8. These are the ones that restrict the value.
const REQUIRE: i64 = 3;
const APPEND: i64 = 5;
const APPEND_UNIQUE: i64 = 6;
const MAX: i64 = 7;
const MIN: i64 = 8;

/// A module has both of these or neither.
const PAIRED: [&str; 2] = ["aarch64-elf-pauthabi-platform", "aarch64-elf-pauthabi-version"];

impl Verifier<'_> {
    pub(super) fn check_flags(&mut self) {
        let (mut by_name, mut requirements) = (HashMap::default(), Vec::new());
        for &flag in self.module.named(self.ctx, MODULE_FLAGS) {
            let Some((behaviour, name, value)) = self.flag_parts(flag) else {
                let message = "module flag {} must hold a behaviour from 1 to 8, a name and a value";
                report!(self, ModuleFlag, flag, message, flag);
                continue;
            };
            if let Some(wanted) = self.wanted_value(behaviour, name, value) {
                report!(self, ModuleFlag, flag, "the value of module flag {} must be {}", flag, wanted);
            }
            if behaviour == REQUIRE {
                requirements.extend(self.requirement(value).map(|required| (flag, required)));
            } else if by_name.insert(name, (flag, value)).is_some() {
                report!(self, ModuleFlag, flag, "module flag {} has the name of an earlier one", flag);
            }
        }
        for (flag, (name, value)) in requirements {
            if by_name.get(&name).is_none_or(|&(_, given)| given != value) {
                let message = "module flag {} requires a flag that is missing or has another value";
                report!(self, ModuleFlag, flag, message, flag);
            }
        }
        let paired = PAIRED.map(|name| by_name.get(&self.ctx.syms.find(name.as_bytes())?));
        if let [Some(&(flag, _)), None] | [None, Some(&(flag, _))] = paired {
            report!(self, ModuleFlag, flag, "the flags `{}` and `{}` go together", PAIRED[0], PAIRED[1]);
        }
    }

    fn flag_parts(&self, flag: MdId) -> Option<(i64, Sym, Md)> {
        let &[behaviour, name, value] = self.tuple(flag.into())? else { return None };
        Some((self.integer(behaviour).filter(|number| (1..=MIN).contains(number))?, name.as_string()?, value))
    }

    /// A description of the value that the flag needs, if it has another.
    fn wanted_value(&self, behaviour: i64, name: Sym, value: Md) -> Option<&'static str> {
        Some(match (behaviour, &self.ctx.syms[name]) {
            (MAX, _) | (_, b"wchar_size" | b"SemanticInterposition") if !self.is_integer(value) => {
                "an integer"
            }
            (MIN, _) if !self.is_integer(value) || self.integer(value).is_some_and(i64::is_negative) => {
                "an integer that is not negative"
            }
            (REQUIRE, _) if self.requirement(value).is_none() => "the name and value of another flag",
            (APPEND | APPEND_UNIQUE, _) if value.as_node().is_none() => "a node",
            (_, b"CG Profile") if !self.is_call_graph(value) => "a list of callers, callees and counts",
            _ => return None,
        })
    }

    fn requirement(&self, value: Md) -> Option<(Sym, Md)> {
        let &[name, value] = self.tuple(value)? else { return None };
        Some((name.as_string()?, value))
    }

    fn is_call_graph(&self, value: Md) -> bool {
        let is_end = |end: Md| end.is_null() || end.as_const().is_some();
        let is_edge = |&edge: &Md| matches!(self.tuple(edge), Some(&[from, to, count]) if is_end(from) && is_end(to) && self.is_integer(count));
        self.tuple(value).is_some_and(|edges| edges.iter().all(is_edge))
    }

    fn tuple(&self, md: Md) -> Option<&[Md]> {
        md.as_node().filter(|&node| self.meta.kind(node) == Kind::Tuple).map(|node| self.meta.slots(node))
    }

    fn integer(&self, md: Md) -> Option<i64> {
        self.ctx.consts.as_int(md.as_const()?)
    }

    fn is_integer(&self, md: Md) -> bool {
        md.as_const()
            .is_some_and(|id| matches!(self.ctx.consts[id].kind, ConstKind::Int(_) | ConstKind::WideInt(_)))
    }
}
