//! The walk over the metadata that a module reaches, and the rules for single nodes other than types.

use super::Verifier;
use crate::ir::dwarf::{CHECKSUM_KINDS, FLAGS, MACRO_TYPES};
use crate::ir::{Cycle, Key, Kind, MdId, expression};

/// Whether the nodes below a root may refer to `DILocation`s. LLVM allows that only where passes know to
/// update them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Locations {
    Allowed,
    Barred,
}

impl Verifier<'_> {
    /// Checks `root` and every node below it that no earlier walk has visited.
    #[inline]
    pub(super) fn walk(&mut self, root: MdId, locations: Locations) {
        let meta = self.meta;
        let mut next = self.seen.walked.insert(root).then_some(root);
        while let Some(node) = next {
            self.check_node(node);
            for &slot in meta.slots(node).iter().rev() {
                if let Some(constant) = slot.as_const() {
                    self.check_constant(node.into(), constant);
                }
                let Some(child) = slot.as_node() else { continue };
                if locations == Locations::Barred && meta.kind(child) == Kind::Location {
                    let message = "{} holds the location {}, as only a `!dbg`, a loop ID or a named list may";
                    report!(self, Attachment, node, message, node, child);
                } else if self.seen.walked.insert(child) {
                    self.seen.work.push(child);
                }
            }
            next = self.seen.work.pop();
        }
    }

    pub(super) fn check_node(&mut self, node: MdId) {
        if !self.seen.checked.insert(node) {
            return;
        }
        self.check_fields(node);
        match self.meta.kind(node) {
            Kind::Location => self.check_location(node),
            Kind::LexicalBlock | Kind::LexicalBlockFile => self.check_lexical_block(node),
            Kind::Subprogram => self.check_subprogram(node),
            Kind::CompileUnit => self.check_unit(node),
            Kind::File => self.check_checksum(node),
            Kind::Generic => self.need(node, Key::Tag),
            Kind::Module => self.need(node, Key::Name),
            Kind::LocalVariable => self.warn_of_conflict(node),
            Kind::GlobalVariable if self.has(node, Key::IsDefinition) => self.need(node, Key::Type),
            Kind::GlobalVariableExpression => {
                if let Some(variable) = self.meta.child(node, Key::Var)
                    && let Some(expression) = self.meta.child(node, Key::Expr)
                {
                    let expression = self.expression(expression);
                    self.check_fragment(node.into(), variable, expression);
                }
            }
            Kind::Expression if self.meta.expression(node).is_some_and(|all| !expression::is_valid(&all)) => {
                let message =
                    "{} has an operation that LLVM does not take, or one out of place or short of arguments";
                report!(self, Expression, node, message, node);
            }
            Kind::ImportedEntity => self.check_tag(node, &["imported_module", "imported_declaration"]),
            Kind::Macro => {
                self.check_macro_type(node, &["define", "undef"]);
                self.need(node, Key::Name);
            }
            Kind::MacroFile => self.check_macro_type(node, &["start_file"]),
            _ => self.check_type_node(node),
        }
    }

    pub(super) fn has(&self, node: MdId, key: Key) -> bool {
        !self.meta.get(node, key).is_null()
    }

    pub(super) fn need(&mut self, node: MdId, key: Key) {
        if !self.has(node, key) {
            report!(self, Field, node, "{} needs a {}", node, key);
        }
    }

    fn need_with(&mut self, node: MdId, given: Key, needed: Key) {
        if self.has(node, given) && !self.has(node, needed) {
            report!(self, Field, node, "{} has a {} but no {}", node, given, needed);
        }
    }

    fn check_location(&mut self, node: MdId) {
        self.check_scope_is_code(node);
        if self.seen.enclosing.outermost_site(self.meta, node) == Err(Cycle(node)) {
            report!(self, Scope, node, "location {} is inlined at itself", node);
        }
    }

    fn check_lexical_block(&mut self, node: MdId) {
        self.check_scope_is_code(node);
        self.need_with(node, Key::Column, Key::Line);
        if self.seen.enclosing.outermost(self.meta, node) == Err(Cycle(node)) {
            report!(self, Scope, node, "block {} lies inside itself, and so in no subprogram", node);
        }
    }

    fn check_scope_is_code(&mut self, node: MdId) {
        if let Some(scope) = self.meta.child(node, Key::Scope)
            && self.meta.kind(scope) == Kind::Subprogram
            && !self.meta.is_definition(scope)
        {
            report!(
                self,
                Scope,
                node,
                "the scope of {} is {}, which only declares a subprogram",
                node,
                scope
            );
        }
    }

    fn check_subprogram(&mut self, node: MdId) {
        let meta = self.meta;
        self.need_with(node, Key::Line, Key::File);
        self.check_reference_flags(node);
        self.check_retained(node);
        let declaration = meta.child(node, Key::Declaration);
        if let Some(declaration) = declaration.filter(|&declaration| meta.is_definition(declaration)) {
            report!(
                self,
                Field,
                node,
                "the `declaration` of {} is {}, which is a definition",
                node,
                declaration
            );
        }
        if meta.is_definition(node) {
            if !meta.is_distinct(node) {
                report!(self, Field, node, "{} is a definition, so it must be `distinct`", node);
            }
            if !self.has(node, Key::Unit) {
                report!(self, Field, node, "{} is a definition, so it needs a `unit`", node);
            }
            let class = meta.child(node, Key::Scope).filter(|&scope| self.has(scope, Key::Identifier));
            match class.filter(|_| declaration.is_none()) {
                Some(class) if self.ctx.odr_types => {
                    let message =
                        "{} is defined in {}, a type uniqued by its identifier, so it needs a `declaration`";
                    report!(self, Field, node, message, node, class);
                }
                Some(class) => {
                    let message = "{} is defined in {} and has no `declaration`; `opt` uniques that type by its \
                                   identifier, and then drops all debug info";
                    report!(self, OdrDefinition, node, message, node, class);
                }
                None => {}
            }
            return;
        }
        for key in [Key::Unit, Key::Declaration] {
            if self.has(node, key) {
                report!(self, Field, node, "{} is not a definition, so it cannot have a {}", node, key);
            }
        }
        if meta.number(node, Key::Flags) & const { FLAGS.known("AllCallsDescribed") } != 0 {
            report!(
                self,
                Field,
                node,
                "{} is not a definition, so it cannot be `DIFlagAllCallsDescribed`",
                node
            );
        }
    }

    /// It stops at the first node of another subprogram, so a list that many subprograms share is read once.
    fn check_retained(&mut self, subprogram: MdId) {
        let meta = self.meta;
        let list = meta.child(subprogram, Key::RetainedNodes).filter(|&list| meta.kind(list) == Kind::Tuple);
        let members = list.into_iter().flat_map(|list| meta.slots(list)).map_while(|member| member.as_node());
        let is_local = |&node: &MdId| {
            matches!(meta.kind(node), Kind::LocalVariable | Kind::Label | Kind::ImportedEntity)
        };
        for node in members.take_while(is_local) {
            match self.seen.enclosing.owner(meta, node) {
                Some(owner) if owner == subprogram => continue,
                Some(owner) => {
                    let message = "subprogram {} retains {}, which belongs to subprogram {}";
                    report!(self, RetainedNode, subprogram, message, subprogram, node, owner);
                }
                None => {
                    let message = "subprogram {} retains {}, which lies in no subprogram";
                    report!(self, RetainedNode, subprogram, message, subprogram, node);
                }
            }
            break;
        }
    }

    fn check_unit(&mut self, node: MdId) {
        self.seen.units.push(node);
        if let Some(file) = self.meta.child(node, Key::File)
            && self.meta.kind(file) == Kind::File
            && !self.has(file, Key::Filename)
        {
            report!(self, Field, node, "the file of compile unit {} has no name", node);
        }
    }

    fn check_checksum(&mut self, file: MdId) {
        let digits: u64 = match CHECKSUM_KINDS.name(self.meta.number(file, Key::Checksumkind)) {
            Some("MD5") => 32,
            Some("SHA1") => 40,
            Some("SHA256") => 64,
            _ => return,
        };
        let checksum = &self.ctx.syms[self.meta.string(file, Key::Checksum)];
        if checksum.len() as u64 != digits || !checksum.iter().all(u8::is_ascii_hexdigit) {
            report!(self, Field, file, "the `checksum` of {} must be {} hexadecimal digits", file, digits);
        }
    }

    fn check_macro_type(&mut self, node: MdId, allowed: &[&str]) {
        self.check_enumerator(node, Key::Type, &MACRO_TYPES, allowed);
    }
}
