//! The list of *cuts*, the ways in which Reduce makes a module smaller, and the cuts that work on globals.
//! Each removes something for good, so the search ends.

use super::{Candidate, Places, code, nodes};
use crate::ir::{Definition, Global, Linkage, Properties, Sym};
use crate::transform::passes::References;

/// Visits the places at which it could remove something, in a fixed order, and cuts at those that [`Places`]
/// chooses.
pub(super) type Cut = fn(&mut Candidate, &mut Places);

/// The cuts that remove most come first.
pub(super) const CUTS: &[Cut] = &[
    definitions,
    unused_globals,
    nodes::named,
    code::source_lines,
    code::instructions,
    code::terminators,
    code::blocks,
    code::leftovers,
    nodes::references,
    code::attachments,
    nodes::members,
    nodes::detours,
    nodes::details,
    attributes,
];

/// `visit` also gets the global's name.
fn each_global(Candidate { ctx, module }: &mut Candidate, mut visit: impl FnMut(&mut Global, &[u8])) {
    for global in module.globals() {
        let global = &mut ctx.globals[global];
        visit(global, &ctx.syms[global.name]);
    }
}

/// Turns a function or variable into a declaration.
fn definitions(candidate: &mut Candidate, places: &mut Places) {
    each_global(candidate, |global, name| {
        let mut take = || if name.is_empty() { places.take() } else { places.take_named(name) };
        match &mut global.definition {
            Definition::Function(function) if function.body.is_some() && take() => {
                (function.body, function.header.personality) = (None, None);
                global.attachments.clear();
            }
            Definition::Variable(variable) if variable.initializer.is_some() && take() => {
                variable.initializer = None
            }
            _ => return,
        }
        global.properties =
            Properties { linkage: Linkage::External, comdat: Sym::EMPTY, ..global.properties };
    });
    // Thousands of declarations that were left for the next cut would slow down each trial of this one. Where
    // the finding needs one of them, the smaller trials still keep it.
    const MANY: usize = 64;
    if places.wanted.len().min(places.count) > MANY {
        remove_unused(candidate, Global::is_declaration);
    }
}

fn unused_globals(candidate: &mut Candidate, places: &mut Places) {
    remove_unused(candidate, |_| places.take());
}

fn remove_unused(Candidate { ctx, module }: &mut Candidate, mut may_go: impl FnMut(&Global) -> bool) {
    let references = References::of(ctx, module);
    for list in [&mut module.variables, &mut module.functions, &mut module.aliases, &mut module.ifuncs] {
        list.retain(|&global| references.is_used(global) || !may_go(&ctx.globals[global]));
    }
}

/// Removes attributes and similar properties of the module, a global or a call.
fn attributes(candidate: &mut Candidate, places: &mut Places) {
    let module = &mut candidate.module;
    places.clear(&mut module.assembly);
    places.clear(&mut module.data_layout);
    places.clear(&mut module.triple);
    each_global(candidate, |global, _| {
        let Properties { linkage, .. } = global.properties;
        let bare = Properties { linkage, dso_local: linkage.is_local(), ..Properties::default() };
        if global.properties != bare && places.take() {
            global.properties = bare;
        }
        let Some(function) = global.function_mut() else { return };
        places.clear(&mut function.header.attrs);
        let calls = function.body.iter_mut().flat_map(|body| body.calls.values_mut());
        calls.for_each(|call| places.clear(&mut call.attrs));
    });
}
