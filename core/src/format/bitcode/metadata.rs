//! Blocks of metadata: strings, wrapped values, tuples and named lists, and the references among them.

use cranelift_entity::EntityRef;

use super::Reader;
use super::budget::LINE;
use super::fault::{Fault, Step, at, entry, narrow, undefined};
use super::record::Record;
use super::stream::{Bits, Block};
use crate::ir::schema::Field;
use crate::ir::{Attachment, Kind, Md, MdId, Merges, Metadata, NamedMetadata, Sym, Value, expression};
use crate::limits;

const STRING: u64 = 1;
const VALUE: u64 = 2;
const TUPLE: u64 = 3;
const NAME: u64 = 4;
const DISTINCT_TUPLE: u64 = 5;
const ATTACHMENT_KIND: u64 = 6;
const NAMED_LIST: u64 = 10;
const STRINGS: u64 = 35;
const GLOBAL_ATTACHMENTS: u64 = 36;
const INDEX_OFFSET: u64 = 38;
const INDEX: u64 = 39;
const ARG_LIST: u64 = 46;

pub(super) struct MetadataTable {
    /// The module's metadata, then that of the function being read, each as an operand.
    pub(crate) entries: Vec<Value>,
    /// The slots of the node that is being read.
    pub(crate) slots: Vec<Md>,
    /// Slots that refer to a later record of their block.
    forward: Vec<Forward>,
    /// The uniqued nodes that have such slots. They are treated as distinct until the block ends.
    unsettled: Vec<MdId>,
    /// Whether one of those turned out to equal another node.
    has_repeats: bool,
    first_node: usize,
    /// The name of the next named metadata.
    name: Option<Sym>,
}

struct Forward {
    /// The node that is being read gets the next id.
    node: usize,
    slot: usize,
    position: u64,
}

impl MetadataTable {
    pub(crate) fn new(meta: &Metadata) -> Self {
        Self {
            entries: Vec::new(),
            slots: Vec::new(),
            forward: Vec::new(),
            unsettled: Vec::new(),
            has_repeats: false,
            first_node: meta.count(),
            name: None,
        }
    }
}

impl Reader<'_> {
    pub(super) fn metadata_block(&mut self, block: Block) -> Step {
        self.records(block, Self::metadata_record)?;
        let mut forward = std::mem::take(&mut self.metadata.forward);
        for Forward { node, slot, position } in forward.drain(..) {
            let (node, mut md) = (MdId::new(node), self.metadata_at(position)?);
            self.budget.metadata(self.ctx, md)?;
            let kind = self.ctx.meta.kind(node);
            if let Some(field) = kind.field_at(slot) {
                md = self.referred_slot(kind, field, md)?;
            }
            self.ctx.meta.set_slot(node, slot, md);
        }
        self.metadata.forward = forward;
        for node in self.metadata.unsettled.drain(..) {
            self.metadata.has_repeats |= self.ctx.meta.make_uniqued(node) != node;
        }
        Ok(())
    }

    /// LLVM writes no node twice, but other producers may.
    pub(super) fn finish_metadata(&mut self) {
        if self.metadata.has_repeats {
            let merges = self.ctx.meta.unique_from(self.metadata.first_node, Merges::default());
            self.module.apply(self.ctx, &merges);
        }
    }

    #[inline]
    fn metadata_record(&mut self, record: &mut Record) -> Step {
        self.metadata.slots.clear();
        match record.code {
            TUPLE | DISTINCT_TUPLE => {
                self.members(record.take_rest())?;
                self.add_node(Kind::Tuple, record.code == DISTINCT_TUPLE)
            }
            VALUE => {
                let ty = self.ty(record)?;
                let wrapped = match self.value_at(narrow(record.next()?)?, ty)? {
                    Value::Const(constant) => Value::Meta(constant.into()),
                    Value::Local(local) => Value::Wrapped(local),
                    _ => return Err(Fault::damaged("metadata wraps what is no value")),
                };
                self.add_metadata(wrapped)
            }
            STRINGS => self.strings(record),
            STRING => {
                let text = self.text(record.take_rest());
                self.add_metadata(Value::Meta(Md::string(text)))
            }
            ARG_LIST => self.arg_list(record),
            NAME => {
                self.metadata.name = Some(self.text(record.take_rest()));
                Ok(())
            }
            NAMED_LIST => self.named_list(record),
            GLOBAL_ATTACHMENTS => {
                let global = self.ctx.consts.as_global(self.constant(record.next()?)?);
                let global = global.ok_or_else(|| undefined("a global"))?;
                while record.left() > 0 {
                    let attachment = self.attachment(record)?;
                    self.ctx.globals[global].attachments.push(attachment);
                }
                Ok(())
            }
            ATTACHMENT_KIND => self.attachment_kind(record),
            INDEX_OFFSET | INDEX => {
                record.take_rest();
                Ok(())
            }
            _ => self.specialised_node(record),
        }
    }

    /// A count and an offset, and a blob with the lengths before that offset and the text after it.
    fn strings(&mut self, record: &mut Record) -> Step {
        const MALFORMED: &str = "its table of strings is malformed";
        let (count, offset) = (record.next()?, narrow(record.next()?)?);
        let (lengths, mut text) =
            record.blob.split_at_checked(offset).ok_or_else(|| Fault::damaged(MALFORMED))?;
        let mut lengths = Bits::new(lengths);
        self.ctx.syms.reserve_room(text.len());
        for _ in 0..count {
            let string =
                text.split_off(..narrow::<usize>(lengths.variable(6))?).filter(|_| !lengths.is_past_end());
            let string = self.ctx.syms.intern(string.ok_or_else(|| Fault::damaged(MALFORMED))?);
            self.add_metadata(Value::Meta(Md::string(string)))?;
        }
        Ok(())
    }

    fn arg_list(&mut self, record: &mut Record) -> Step {
        if record.left() > limits::ARG_LIST_VALUES {
            let most = limits::ARG_LIST_VALUES;
            return Err(Fault::limit(format!("a `DIArgList` is longer than the limit of {most} values")));
        }
        let members = record.take_rest().iter().map(|&position| self.metadata_operand(position));
        let members = members.collect::<Step<Vec<_>>>()?;
        for &member in &members {
            match member {
                Value::Meta(md) if md.as_const().is_some() => self.metadata.slots.push(md),
                Value::Wrapped(_) => {}
                _ => return Err(Fault::damaged("a `DIArgList` holds what is no value")),
            }
        }
        if self.metadata.slots.len() == members.len() {
            return self.add_node(Kind::ArgList, false);
        }
        let list = self.function.body.new_arg_list(&members);
        self.add_metadata(list)
    }

    fn named_list(&mut self, record: &mut Record) -> Step {
        let name = self.metadata.name.take().ok_or_else(|| Fault::damaged("named metadata has no name"))?;
        let nodes =
            record.take_rest().iter().map(|&position| self.used_node(position)).collect::<Step<_>>()?;
        self.module.named_metadata.push(NamedMetadata { name, nodes });
        Ok(())
    }

    /// Pushes the slots of a list of references.
    pub(super) fn members(&mut self, references: &[u64]) -> Step {
        for &reference in references {
            let md = self.reference(reference, self.metadata.slots.len())?;
            self.metadata.slots.push(md);
        }
        Ok(())
    }

    /// The metadata that a slot of the current node refers to, given as its index plus one. A forward
    /// reference is null for now.
    #[inline]
    pub(super) fn reference(&mut self, reference: u64, slot: usize) -> Step<Md> {
        let Some(position) = reference.checked_sub(1) else { return Ok(Md::NULL) };
        match at(&self.metadata.entries, position) {
            Some(Value::Meta(md)) => self.budget.metadata(self.ctx, md).map(|()| md),
            Some(_) => Err(holds_local()),
            None => {
                self.metadata.forward.push(Forward { node: self.ctx.meta.count(), slot, position });
                Ok(Md::NULL)
            }
        }
    }

    /// The slot for a field that refers to `md`.
    #[inline]
    pub(super) fn referred_slot(&mut self, kind: Kind, field: &Field, md: Md) -> Step<Md> {
        // LLVM holds a constant bound of this kind as an expression, and prints it as a number.
        if kind == Kind::GenericSubrange
            && let Some(&[expression::SIGNED_CONSTANT, bound]) =
                md.as_node().and_then(|node| self.ctx.meta.expression(node)).as_deref()
        {
            return Ok(self.ctx.meta.int((bound as i64).into()));
        }
        self.ctx.operand_slot(kind, field, md).ok_or_else(|| Fault::damaged("a name in a node is no string"))
    }

    /// Makes a node of the slots, and gives it the next position.
    #[inline]
    pub(super) fn add_node(&mut self, kind: Kind, distinct: bool) -> Step {
        let (table, meta) = (&mut self.metadata, &mut self.ctx.meta);
        let is_settled = table.forward.last().is_none_or(|forward| forward.node != meta.count());
        let node = match distinct || !is_settled {
            true => meta.new_distinct(kind, &table.slots),
            false => meta.intern(kind, &table.slots),
        };
        if !distinct && !is_settled {
            table.unsettled.push(node);
        }
        self.budget.spend(LINE + table.slots.len())?;
        self.add_metadata(Value::Meta(node.into()))
    }

    #[inline]
    fn add_metadata(&mut self, value: Value) -> Step {
        self.metadata.entries.push(value);
        self.budget.spend(size_of::<Value>())
    }

    pub(super) fn metadata_operand(&self, position: u64) -> Step<Value> {
        entry(&self.metadata.entries, position, "metadata")
    }

    pub(super) fn metadata_at(&self, position: u64) -> Step<Md> {
        match self.metadata_operand(position)? {
            Value::Meta(md) => Ok(md),
            _ => Err(holds_local()),
        }
    }

    /// A node that something other than a node refers to.
    pub(super) fn used_node(&mut self, position: u64) -> Step<MdId> {
        let md = self.metadata_at(position)?;
        self.budget.metadata(self.ctx, md)?;
        md.as_node().ok_or_else(|| Fault::damaged("a string or value stands where a node is needed"))
    }

    pub(super) fn attachment(&mut self, record: &mut Record) -> Step<Attachment> {
        let kind = self.attachment_kinds.get(&record.next()?);
        let kind = *kind.ok_or_else(|| undefined("a kind of attachment"))?;
        self.budget.spend(self.ctx.meta.attach_kinds[kind].len())?;
        Ok(Attachment { kind, node: self.used_node(record.next()?)? })
    }
}

#[cold]
fn holds_local() -> Fault {
    Fault::damaged("a local value stands where only a node, string or constant can")
}
