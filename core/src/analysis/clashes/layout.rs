//! The layout of a type, which must be the same in two of its definitions. Compilers describe a class's
//! methods, nested types and static members only where they are used, and spell its file in many ways, so
//! none of those counts.

use std::rc::Rc;

use foldhash::HashMap;

use crate::hashing::hash;
use crate::ir::dwarf::{FLAGS, TAGS};
use crate::ir::{Chains, Context, Key, Kind, MdId};

pub(crate) struct TypeLayout {
    /// In bits.
    pub size: u64,
    pub members: Rc<[TypeMember]>,
    pub(super) digest: u64,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct TypeMember {
    pub name: String,
    pub role: Role,
}

/// Offsets and sizes are in bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// With the DWARF encoding of its type, which is 0 unless that is a basic type.
    Field {
        offset: u64,
        size: u64,
        encoding: u64,
    },
    Base {
        offset: u64,
    },
    Enumerator {
        value: i64,
    },
}

/// The layouts of one module's types. Several types may share one list of elements.
#[derive(Default)]
pub(super) struct Layouts {
    lists: HashMap<Option<MdId>, (Rc<[TypeMember]>, u64)>,
    aliases: Chains<MdId>,
}

impl Layouts {
    pub(super) fn of(&mut self, ctx: &Context, ty: MdId) -> TypeLayout {
        let Self { lists, aliases } = self;
        let (members, digest) = lists.entry(ctx.meta.child(ty, Key::Elements)).or_insert_with(|| {
            let member = |node| {
                let role = role(ctx, node, aliases)?;
                Some(TypeMember { name: ctx.syms.text(ctx.meta.string(node, Key::Name)).into_owned(), role })
            };
            let members: Rc<[TypeMember]> = ctx.meta.list(ty, Key::Elements).filter_map(member).collect();
            (members.clone(), hash(members))
        });
        let size = ctx.bits(ty, Key::Size);
        TypeLayout { size, members: members.clone(), digest: hash((size, *digest)) }
    }
}

fn role(ctx: &Context, element: MdId, aliases: &mut Chains<MdId>) -> Option<Role> {
    const MEMBER: u64 = TAGS.known("member");
    const INHERITANCE: u64 = TAGS.known("inheritance");
    let meta = &ctx.meta;
    let [offset, size] = [Key::Offset, Key::Size].map(|key| ctx.bits(element, key));
    match (meta.kind(element), meta.number(element, Key::Tag)) {
        (Kind::Enumerator, _) => Some(Role::Enumerator { value: meta.number(element, Key::Value) as i64 }),
        (Kind::DerivedType, INHERITANCE) => Some(Role::Base { offset }),
        (Kind::DerivedType, MEMBER)
            if meta.number(element, Key::Flags) & const { FLAGS.known("StaticMember") } == 0 =>
        {
            let is_alias = |ty| ALIASES.contains(&meta.number(ty, Key::Tag));
            let aliased = |ty| meta.child(ty, Key::BaseType).filter(|_| is_alias(ty));
            let ty = meta.child(element, Key::BaseType).and_then(|ty| aliases.end(ty, aliased).ok());
            Some(Role::Field { offset, size, encoding: ty.map_or(0, |ty| meta.number(ty, Key::Encoding)) })
        }
        _ => None,
    }
}

const ALIASES: [u64; 4] = [
    TAGS.known("typedef"),
    TAGS.known("const_type"),
    TAGS.known("volatile_type"),
    TAGS.known("template_alias"),
];
