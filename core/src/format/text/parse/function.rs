//! The inside of a function: parameters, blocks, and the names of locals. A local gets its id when
//! it is first mentioned, so a use before the definition needs no patching.

use cranelift_entity::{EntityRef, SecondaryMap};
use foldhash::HashMap;

use super::names::{Name, Names};
use super::typing::Sized;
use super::{Parser, Step, Stop};
use crate::format::text::{Span, TokenKind};
use crate::hashing::IndexMap;
use crate::ir::{
    Attachment, AttrPlace, Block, BlockId, Body, ConstId, ConstKind, GlobalId, Inst, InstId, Opcode,
    ParamAttrs, Sym, TypeId, Value,
};

pub(super) struct FunctionState {
    /// Its tables are reused from one function to the next.
    pub(crate) body: Body,
    /// The function whose body is being read, and its type.
    pub(crate) current: Option<(GlobalId, TypeId)>,
    /// The operands of the instruction that is being read.
    pub(crate) operands: Vec<Value>,
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) sized: Sized,
    locals: Names<Value>,
    next_number: u32,
    offsets: SecondaryMap<InstId, u32>,
    block_insts: Vec<InstId>,
}

impl FunctionState {
    pub(crate) fn new(text_len: usize) -> Self {
        Self {
            body: Body::default(),
            current: None,
            operands: Vec::new(),
            attachments: Vec::new(),
            sized: Sized::new(),
            locals: Names::new(text_len),
            next_number: 0,
            offsets: SecondaryMap::new(),
            block_insts: Vec::new(),
        }
    }

    pub(crate) fn reset(&mut self) {
        self.body.clear();
        self.current = None;
        self.locals.clear();
        self.next_number = 0;
        self.offsets.clear();
        self.block_insts.clear();
    }
}

/// The blocks that `blockaddress` constants name in other functions.
#[derive(Default)]
pub(super) struct BlockAddresses {
    /// For a function yet to be read. These become its first blocks, in this order.
    pub(crate) awaited: HashMap<GlobalId, IndexMap<Name, Span>>,
    /// For a function that has been read.
    named: HashMap<GlobalId, HashMap<Sym, BlockId>>,
}

impl Parser<'_> {
    /// `(i32 noundef %x, ...)`, giving the function's type and the attributes.
    pub(super) fn parameters(&mut self, result: TypeId, defines: bool) -> Step<(TypeId, ParamAttrs)> {
        self.punct(b'(')?;
        let mark = self.stacks.types.len();
        self.stacks.attr_sets.clear();
        let variadic = self.parameter_list(|parser| {
            let start = parser.token.span;
            let ty = parser.parameter_type()?;
            let attrs = parser.attributes(AttrPlace::Parameter)?;
            parser.stacks.types.push(ty);
            parser.stacks.attr_sets.push(attrs);
            let span = parser.token.span;
            let name = if parser.token.kind == TokenKind::Local { parser.name()? } else { Name::NONE };
            if defines {
                parser.seen.parameter_number |= matches!(name, Name::Numbered(_));
                let param = parser.define_local(name, span, Inst::new(Opcode::Argument, ty))?;
                parser.function.offsets[param] = start.start;
                parser.function.body.params.push(param);
            }
            Ok(())
        })?;
        Ok((
            self.pop_function_type(result, mark, variadic),
            self.ctx.attrs.intern_params(&self.stacks.attr_sets),
        ))
    }

    /// `{ entry: ret void }`
    pub(super) fn body(&mut self, function: GlobalId, ty: TypeId) -> Step<Body> {
        self.function.current = Some((function, ty));
        for (name, span) in self.blocks.awaited.remove(&function).unwrap_or_default() {
            self.local_use(name, span, TypeId::LABEL)?;
        }
        self.punct(b'{')?;
        self.block()?;
        while !self.at(b'}') && self.word() != b"uselistorder" {
            self.block()?;
        }
        self.local_use_list_orders()?;
        self.punct(b'}')?;
        let undefined = self.function.locals.undefined();
        for &(_, offset) in &undefined {
            self.undefined(offset, |parser| parser.function.locals.defined_names().collect());
        }
        self.source_map.insts[function] = self.function.offsets.clone();
        if undefined.is_empty() { Ok(self.function.body.take()) } else { Err(Stop) }
    }

    fn block(&mut self) -> Step {
        let span = self.token.span;
        let name = if self.token.kind == TokenKind::Label { self.name()? } else { Name::NONE };
        self.seen.block_number |= matches!(name, Name::Numbered(_));
        let (name, used) = self.claim_local(name, span, TypeId::LABEL)?;
        let block = used.and_then(Value::as_block).unwrap_or_else(|| {
            let block = self.function.body.blocks.push(Block { name: name.sym(), insts: Vec::new() });
            self.function.locals.insert(name, Value::Block(block), None);
            block
        });
        self.function.body.layout.push(block);
        while !self.statement()?.is_terminator() {}
        self.function.body.blocks[block].insts = self.function.block_insts.clone();
        self.function.block_insts.clear();
        Ok(())
    }

    /// `%sum = add i32 %a, %b, !dbg !7`, or a debug record.
    fn statement(&mut self) -> Step<Opcode> {
        let start = self.token.span;
        let mut name = Name::NONE;
        if self.token.kind == TokenKind::Local {
            name = self.name()?;
            self.punct(b'=')?;
        }
        self.function.operands.clear();
        let mut inst = self.instruction()?;
        self.instruction_attachments(&mut inst)?;
        let id = if inst.ty == TypeId::VOID {
            self.require(name == Name::NONE, start, "this instruction has no result to name")?;
            self.function.body.insts.push(inst)
        } else {
            self.define_local(name, start, inst)?
        };
        let function = &mut self.function;
        function.body.set_operands(id, &function.operands);
        function.body.set_attachments(id, &function.attachments);
        function.offsets[id] = start.start;
        function.block_insts.push(id);
        Ok(inst.opcode)
    }

    fn define_local(&mut self, name: Name, span: Span, mut inst: Inst) -> Step<InstId> {
        let (name, used) = self.claim_local(name, span, inst.ty)?;
        inst.name = name.sym();
        if let Some(Value::Local(id)) = used {
            self.function.body.insts[id] = inst;
            return Ok(id);
        }
        let id = self.function.body.insts.push(inst);
        self.function.locals.insert(name, Value::Local(id), None);
        Ok(id)
    }

    /// The name that a definition of type `ty` gets, and what earlier uses took it for.
    fn claim_local(&mut self, name: Name, span: Span, ty: TypeId) -> Step<(Name, Option<Value>)> {
        let mut next = self.function.next_number;
        let name = self.number_in_order(name, &mut next, span)?;
        self.function.next_number = next;
        let used = self.function.locals.claim(name).map_err(|_| self.defined_twice(span))?;
        if let Some(used) = used {
            self.check_type(span, ty, self.value_type(used))?;
        }
        Ok((name, used))
    }

    /// `i32 %x`
    pub(super) fn typed_value(&mut self) -> Step<Value> {
        let ty = self.ty()?;
        self.value(ty)
    }

    /// The `%x` of `i32 %x`.
    #[inline]
    pub(super) fn value(&mut self, ty: TypeId) -> Step<Value> {
        if self.token.kind != TokenKind::Local {
            return self.constant(ty).map(Value::Const);
        }
        let name = self.name()?;
        self.local_use(name, self.previous, ty)
    }

    fn local_use(&mut self, name: Name, span: Span, ty: TypeId) -> Step<Value> {
        if let Some(value) = self.function.locals.get(name).map(|entry| entry.item) {
            return self.check_type(span, self.value_type(value), ty).map(|()| value);
        }
        let body = &mut self.function.body;
        let value = match ty {
            TypeId::LABEL => Value::Block(body.blocks.push(Block { name: name.sym(), insts: Vec::new() })),
            _ => Value::Local(body.insts.push(Inst::new(Opcode::Argument, ty))),
        };
        self.function.locals.insert(name, value, Some(span));
        Ok(value)
    }

    /// The `@f, %block` in `blockaddress(...)`.
    pub(super) fn block_address(&mut self, ty: TypeId) -> Step<ConstId> {
        let function = self.function_name()?;
        self.punct(b',')?;
        let block = self.block_of(function)?;
        self.require(
            self.ctx.types.pointer_space(ty).is_some(),
            self.previous,
            "the address of a block is a pointer",
        )?;
        Ok(self.ctx.consts.intern(ty, ConstKind::BlockAddress(block), &[self.ctx.globals[function].address]))
    }

    /// `%block`, in a function that may be read before, now or later.
    pub(super) fn block_of(&mut self, function: GlobalId) -> Step<BlockId> {
        let span = self.token.span;
        if self.token.kind != TokenKind::Local {
            return Err(self.expected("a block"));
        }
        let name = self.name()?;
        let block = if self.function.current.is_some_and(|(current, _)| current == function) {
            self.local_use(name, span, TypeId::LABEL)?.as_block()
        } else if let Some(body) = self.ctx.globals[function].body() {
            let blocks = || body.blocks.iter().map(|(id, block)| (block.name, id)).collect();
            let named = self.blocks.named.entry(function).or_insert_with(blocks);
            named.get(&name.sym()).copied().filter(|_| !name.sym().is_empty())
        } else {
            Some(BlockId::new(self.blocks.awaited.entry(function).or_default().insert_full(name, span).0))
        };
        block
            .ok_or_else(|| self.error(span, format!("that function has no block named {}", self.quote(span))))
    }

    /// `uselistorder i32 %x, { 1, 0 }`, any number of times.
    fn local_use_list_orders(&mut self) -> Step {
        let mut uses = HashMap::<Value, usize>::default();
        if self.word() == b"uselistorder" {
            self.function.body.operand_pool.iter().for_each(|&value| *uses.entry(value).or_default() += 1);
        }
        while self.eat_word("uselistorder") {
            let value = self.typed_value()?;
            // Blocks and constants can have uses outside the function.
            self.use_list_order(
                matches!(value, Value::Local(_)).then(|| uses.get(&value).copied().unwrap_or(0)),
            )?;
        }
        Ok(())
    }
}
