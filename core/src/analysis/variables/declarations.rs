//! The name and source position of a variable instance, in a form that can be kept after its module has been
//! dropped.

use std::rc::Rc;

use foldhash::HashMap;

use super::{Frame, FunctionVariables, Instance};
use crate::analysis::diff::{Entity, Version};
use crate::hashing::hash;
use crate::ir::dwarf::FLAGS;
use crate::ir::{Context, GlobalId, Key, MdId, Sym};

/// Gives the name to show for a subprogram. It is called early, since the module will be gone by the time
/// that the name is shown.
pub(crate) type Naming = fn(&Context, MdId) -> String;

pub(crate) struct Declaration {
    pub name: Rc<str>,
    pub is_argument: bool,
    pub is_own: bool,
    pub place: SourcePlace,
}

/// A position in the source, and the call through which its function was inlined.
pub(crate) struct SourcePlace {
    /// The subprogram's `name:`, and what the [`Naming`] gives.
    pub function: Rc<str>,
    pub title: Rc<str>,
    pub file: Rc<str>,
    pub line: u32,
    pub column: u32,
    pub inlined_at: Option<Rc<SourcePlace>>,
}

impl Declaration {
    pub(super) fn inlined_at(&self, inlined_at: Option<Rc<SourcePlace>>) -> Rc<Self> {
        let place = SourcePlace {
            function: self.place.function.clone(),
            title: self.place.title.clone(),
            file: self.place.file.clone(),
            inlined_at,
            ..self.place
        };
        Rc::new(Self { name: self.name.clone(), place, ..*self })
    }
}

/// A long chain would overflow the stack if it were dropped by recursion.
impl Drop for SourcePlace {
    fn drop(&mut self) {
        let mut next = self.inlined_at.take();
        while let Some(mut place) = next.and_then(Rc::into_inner) {
            next = place.inlined_at.take();
        }
    }
}

/// Copies names out of a module, each only once.
pub(super) struct NameCopier<'a> {
    ctx: &'a Context,
    naming: Naming,
    titles: HashMap<MdId, Rc<str>>,
    texts: HashMap<Sym, Rc<str>>,
    own_files: HashMap<Option<MdId>, bool>,
}

impl<'a> NameCopier<'a> {
    pub fn new(ctx: &'a Context, naming: Naming) -> Self {
        Self {
            ctx,
            naming,
            titles: HashMap::default(),
            texts: HashMap::default(),
            own_files: HashMap::default(),
        }
    }

    fn text(&mut self, sym: Sym) -> Rc<str> {
        self.texts.entry(sym).or_insert_with(|| self.ctx.syms.text(sym).into()).clone()
    }

    fn name(&mut self, node: MdId) -> Rc<str> {
        self.text(self.ctx.meta.string(node, Key::Name))
    }

    pub fn title(&mut self, subprogram: MdId) -> Rc<str> {
        self.titles.entry(subprogram).or_insert_with(|| (self.naming)(self.ctx, subprogram).into()).clone()
    }

    /// The place of a variable or location.
    fn place(&mut self, node: MdId, subprogram: MdId, inlined_at: Option<Rc<SourcePlace>>) -> SourcePlace {
        let meta = &self.ctx.meta;
        let file =
            meta.child(node, Key::File).or_else(|| meta.child(meta.child(node, Key::Scope)?, Key::File));
        let file = self.text(file.map(|file| meta.string(file, Key::Filename)).unwrap_or_default());
        let [line, column] = [Key::Line, Key::Column].map(|key| meta.number(node, key) as u32);
        SourcePlace {
            function: self.name(subprogram),
            title: self.title(subprogram),
            file,
            line,
            column,
            inlined_at,
        }
    }

    /// The place of each inlined call.
    pub fn places(&mut self, variables: &FunctionVariables) -> Vec<Rc<SourcePlace>> {
        let mut places = Vec::<Rc<SourcePlace>>::new();
        for call in &variables.calls {
            places.push(
                self.place(call.location, call.caller, call.outer.map(|outer| places[outer].clone())).into(),
            );
        }
        places
    }

    pub fn declaration(
        &mut self,
        variable: MdId,
        frame: &Frame,
        places: &[Rc<SourcePlace>],
    ) -> Rc<Declaration> {
        let (ctx, meta) = (self.ctx, &self.ctx.meta);
        let name = self.name(variable);
        // The compiler makes up `this` too, but users ask for it.
        let is_made_up = name.is_empty()
            || (meta.number(variable, Key::Flags) & const { FLAGS.known("Artificial") } != 0
                && !matches!(&*name, "this" | "self"));
        let written = if meta.child(variable, Key::File).is_some() { variable } else { frame.key.subprogram };
        let is_own = !is_made_up
            && *self.own_files.entry(meta.child(written, Key::File)).or_insert_with(|| ctx.is_own(written));
        let place = self.place(variable, frame.key.subprogram, frame.call.map(|call| places[call].clone()));
        Rc::new(Declaration { name, is_argument: meta.number(variable, Key::Arg) != 0, is_own, place })
    }
}

pub(super) fn symbol(version: &Version, function: GlobalId) -> Rc<str> {
    match version.name(Entity::Global(function)) {
        [] => version.snippet(|printer| printer.global_name(function)).into(),
        name => String::from_utf8_lossy(name).into(),
    }
}

/// A key for each instance of a frame. It is a digest that is the same in every version of the function.
pub(super) fn keys(ctx: &Context, frame: &Frame) -> Vec<u64> {
    let meta = &ctx.meta;
    let source = |node: MdId| {
        (
            &ctx.syms[meta.string(node, Key::Name)],
            [Key::Line, Key::Column, Key::Arg].map(|key| meta.number(node, key)),
        )
    };
    let (function, mut taken) =
        (hash((source(frame.key.subprogram), frame.key.file)), HashMap::<u64, u32>::default());
    let key = |instance: &Instance| {
        let scope = meta.child(instance.variable, Key::Scope).filter(|&scope| meta.kind(scope).is_block());
        let digest = hash((function, source(instance.variable), scope.map(source)));
        // A macro can declare several variables that differ in nothing.
        let twins = taken.entry(digest).or_default();
        *twins += 1;
        hash((digest, *twins)).wrapping_add(frame.key.path)
    };
    frame.instances.iter().map(key).collect()
}

/// The node of each variable of a function, by its [key](keys).
pub(crate) fn instance_keys(version: &Version, name: &str) -> HashMap<u64, MdId> {
    let function = version
        .module
        .functions
        .iter()
        .find(|&&function| version.name(Entity::Global(function)) == name.as_bytes());
    let variables = function.map(|&function| version.variables(function)).unwrap_or_default();
    let nodes = variables.frames.iter().flat_map(|frame| &frame.instances).map(|instance| instance.variable);
    variables.frames.iter().flat_map(|frame| keys(&version.ctx, frame)).zip(nodes).collect()
}
