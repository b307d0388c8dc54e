//! The verifier: LLVM 22's rules for debug info, the structural rules that passes rely on, and
//! warnings for what LLVM lets through. It works on the IR alone, in time linear in the module, and
//! takes any module that parses, cycles included. [`Rule`] lists what it checks.

/// Records a problem: its rule, its culprit, and a message with `{}` for each mention.
macro_rules! report {
    ($verifier:expr, $rule:ident, $culprit:expr, $template:expr $(, $mention:expr)* $(,)?) => {{
        let mentions = vec![$($mention.into()),*];
        $verifier.report(crate::analysis::verify::Rule::$rule, $culprit.into(), $template, mentions)
    }};
}

mod fields;
mod flags;
mod globals;
mod locations;
mod nodes;
mod problem;
mod records;
mod rule;
mod structure;
mod types;
mod warnings;

pub use problem::Problem;
pub(crate) use problem::{Culprit, Mention};
pub(crate) use records::WHOLE_FRAGMENT;
pub use rule::Rule;

use cranelift_entity::EntitySet;
use foldhash::{HashMap, HashSet};

use crate::ir::{ConstId, Context, Enclosing, GlobalId, Interposition, Key, MdId, Metadata, Module, Sizes};

/// Every error and warning in a module.
pub fn verify(ctx: &Context, module: &Module) -> Vec<Problem> {
    let (interposition, seen) = (Interposition::of(ctx, module), Seen::default());
    let mut verifier = Verifier { ctx, meta: &ctx.meta, module, interposition, problems: Vec::new(), seen };
    verifier.check_module();
    verifier.problems
}

struct Verifier<'a> {
    ctx: &'a Context,
    meta: &'a Metadata,
    module: &'a Module,
    interposition: Interposition,
    problems: Vec<Problem>,
    seen: Seen,
}

/// The nodes that have been checked already, and the facts that module-wide rules collect.
#[derive(Default)]
struct Seen {
    /// The globals that belong to the module.
    globals: EntitySet<GlobalId>,
    constants: EntitySet<ConstId>,
    walked: EntitySet<MdId>,
    checked: EntitySet<MdId>,
    lists: HashSet<(MdId, Key)>,
    work: Vec<MdId>,
    enclosing: Enclosing,
    sizes: Sizes,
    expressions: HashMap<MdId, records::Expression>,
    units: Vec<MdId>,
    /// For each subprogram, the first function that it is attached to.
    holders: HashMap<MdId, GlobalId>,
    /// The first function that has each assign ID on an instruction, and the first in a record.
    assign_ids: HashMap<MdId, [Option<GlobalId>; 2]>,
    /// The assign IDs that something other than a debug record has as an argument.
    assign_id_arguments: Vec<(Culprit, MdId)>,
    variables: HashMap<warnings::Declaration, MdId>,
}

impl Verifier<'_> {
    #[cold]
    fn report(&mut self, rule: Rule, culprit: Culprit, template: &'static str, mentions: Vec<Mention>) {
        self.problems.push(Problem { rule, culprit, template, mentions });
    }
}
