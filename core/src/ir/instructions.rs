//! Instructions. All have the same representation, and the [`Opcode`] says what the operands mean.

use super::{
    Align, AttrList, BlockId, CallId, CallingConvention, ConstId, InstId, Md, MdId, Stretch, Sym, TypeId,
    keywords,
};

keywords! {
    /// Operands are in the order they are written, except where a variant says otherwise.
    pub enum Opcode {
        Ret = b"ret", Br = b"br",
        /// The condition, the default block, then a value and a block for each case.
        Switch = b"switch",
        IndirectBr = b"indirectbr", Resume = b"resume", Unreachable = b"unreachable",
        CleanupRet = b"cleanupret", CatchRet = b"catchret",
        /// The parent pad, the handlers, then a block to unwind to if [`Flags::UNWIND`] is set.
        CatchSwitch = b"catchswitch",
        Invoke = b"invoke", CallBr = b"callbr",
        /// For all three calls: arguments, operands of bundles, successors, and last the callee.
        Call = b"call",
        FNeg = b"fneg", Freeze = b"freeze",
        Add = b"add", Sub = b"sub", Mul = b"mul", UDiv = b"udiv", SDiv = b"sdiv",
        URem = b"urem", SRem = b"srem", Shl = b"shl", LShr = b"lshr", AShr = b"ashr",
        And = b"and", Or = b"or", Xor = b"xor",
        FAdd = b"fadd", FSub = b"fsub", FMul = b"fmul", FDiv = b"fdiv", FRem = b"frem",
        Trunc = b"trunc", ZExt = b"zext", SExt = b"sext", FpTrunc = b"fptrunc", FpExt = b"fpext",
        FpToUi = b"fptoui", FpToSi = b"fptosi", UiToFp = b"uitofp", SiToFp = b"sitofp",
        PtrToInt = b"ptrtoint", PtrToAddr = b"ptrtoaddr", IntToPtr = b"inttoptr",
        BitCast = b"bitcast", AddrSpaceCast = b"addrspacecast",
        ICmp = b"icmp", FCmp = b"fcmp", Select = b"select", GetElementPtr = b"getelementptr",
        ExtractElement = b"extractelement", InsertElement = b"insertelement",
        ShuffleVector = b"shufflevector",
        /// Here and in `insertvalue`, the indices are `i32` constants.
        ExtractValue = b"extractvalue",
        InsertValue = b"insertvalue",
        /// The element count, unless it is `i32 1`.
        Alloca = b"alloca",
        Load = b"load", Store = b"store", Fence = b"fence", CmpXchg = b"cmpxchg",
        AtomicRmw = b"atomicrmw",
        /// A value and a block for each edge.
        Phi = b"phi",
        VaArg = b"va_arg",
        /// The clauses. One of array type is a filter.
        LandingPad = b"landingpad",
        CatchPad = b"catchpad", CleanupPad = b"cleanuppad",
        /// Debug records stand in a block before the instruction they belong to. Their operands are
        /// those of the matching intrinsic, and their location is the instruction's own field.
        DbgValue = b"#dbg_value",
        DbgDeclare = b"#dbg_declare", DbgDeclareValue = b"#dbg_declare_value",
        DbgAssign = b"#dbg_assign", DbgLabel = b"#dbg_label",
        /// A parameter. It is in no block; treating it as an instruction gives all locals one kind of id.
        Argument = b"<argument>",
    }
}

impl Opcode {
    fn within(self, first: Self, last: Self) -> bool {
        first <= self && self <= last
    }

    pub(crate) fn is_terminator(self) -> bool {
        self.within(Self::Ret, Self::CallBr)
    }

    pub fn is_call(self) -> bool {
        self.within(Self::Invoke, Self::Call)
    }

    pub(crate) fn is_binary(self) -> bool {
        self.within(Self::Add, Self::FRem)
    }

    pub(crate) fn is_float_arithmetic(self) -> bool {
        self == Self::FNeg || self.within(Self::FAdd, Self::FRem)
    }

    pub(crate) fn is_cast(self) -> bool {
        self.within(Self::Trunc, Self::AddrSpaceCast)
    }

    /// Whether it opens a block that is unwound to.
    pub(crate) fn is_pad(self) -> bool {
        matches!(self, Self::LandingPad | Self::CatchPad | Self::CleanupPad | Self::CatchSwitch)
    }

    pub(crate) fn is_debug_record(self) -> bool {
        self.within(Self::DbgValue, Self::DbgLabel)
    }

    /// Whether some release has a constant expression with this opcode.
    pub(crate) fn has_constant_form(self) -> bool {
        self == Self::FNeg || self.within(Self::Add, Self::InsertValue)
    }

    /// The position from which operands are written as bare indices.
    pub(crate) fn first_index(self) -> usize {
        match self {
            Self::ExtractValue => 1,
            Self::InsertValue => 2,
            _ => usize::MAX,
        }
    }

    /// The flags that may be written after the opcode.
    pub(crate) fn flags(self) -> Flags {
        use Opcode::*;
        match self {
            Add | Sub | Mul | Shl | Trunc => Flags::NUW | Flags::NSW,
            UDiv | SDiv | LShr | AShr => Flags::EXACT,
            Or => Flags::DISJOINT,
            ZExt | UiToFp => Flags::NNEG,
            ICmp => Flags::SAMESIGN,
            GetElementPtr => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
            Alloca => Flags::INALLOCA | Flags::SWIFTERROR,
            Load | Store => Flags::ATOMIC | Flags::VOLATILE,
            CmpXchg => Flags::WEAK | Flags::VOLATILE,
            AtomicRmw => Flags::VOLATILE,
            FCmp | FpTrunc | FpExt | Select | Phi | Call => Flags::FAST_MATH,
            _ if self.is_float_arithmetic() => Flags::FAST_MATH,
            _ => Flags::empty(),
        }
    }
}

macro_rules! flags {
    ($($name:ident = $word:literal @ $bit:literal),* $(,)?) => {
        bitflags::bitflags! {
            /// The words that qualify an instruction, a constant expression or inline assembly.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub(crate) struct Flags: u32 { $(const $name = 1 << $bit;)* }
        }

        impl Flags {
            pub(crate) fn from_word(word: &[u8]) -> Option<Self> {
                match word {
                    $($word => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// The words of the flags that are set, in the order LLVM prints them.
            pub(crate) fn words(self) -> impl Iterator<Item = &'static [u8]> {
                const WORDS: &[&[u8]] = &[$($word),*];
                let mut left = self.bits();
                std::iter::from_fn(move || {
                    let word = WORDS.get(left.trailing_zeros() as usize).filter(|_| left != 0)?;
                    left &= left - 1;
                    Some(*word)
                })
            }
        }
    };
}

// `fast` has a bit of its own: up to LLVM 5 it is not the sum of the others.
flags! {
    FAST = b"fast" @ 0, REASSOC = b"reassoc" @ 1, NNAN = b"nnan" @ 2, NINF = b"ninf" @ 3,
    NSZ = b"nsz" @ 4, ARCP = b"arcp" @ 5, CONTRACT = b"contract" @ 6, AFN = b"afn" @ 7,
    INBOUNDS = b"inbounds" @ 8, NUSW = b"nusw" @ 9, NUW = b"nuw" @ 10, NSW = b"nsw" @ 11,
    EXACT = b"exact" @ 12, DISJOINT = b"disjoint" @ 13, NNEG = b"nneg" @ 14,
    SAMESIGN = b"samesign" @ 15, INALLOCA = b"inalloca" @ 16, SWIFTERROR = b"swifterror" @ 17,
    ATOMIC = b"atomic" @ 18, WEAK = b"weak" @ 19, VOLATILE = b"volatile" @ 20,
    TAIL = b"tail" @ 21, MUSTTAIL = b"musttail" @ 22, NOTAIL = b"notail" @ 23,
    CLEANUP = b"cleanup" @ 24, SIDEEFFECT = b"sideeffect" @ 25, ALIGNSTACK = b"alignstack" @ 26,
    INTELDIALECT = b"inteldialect" @ 27, UNWIND = b"unwind" @ 28,
}

impl Flags {
    pub(crate) const FAST_MATH: Self = Self::from_bits_retain(0xff);
    pub(crate) const TAIL_KINDS: Self = Self::TAIL.union(Self::MUSTTAIL).union(Self::NOTAIL);
    pub(crate) const INLINE_ASM: Self =
        Self::SIDEEFFECT.union(Self::ALIGNSTACK).union(Self::INTELDIALECT).union(Self::UNWIND);
}

keywords! {
    pub(crate) enum Predicate {
        Eq = b"eq", Ne = b"ne", Sgt = b"sgt", Sge = b"sge", Slt = b"slt", Sle = b"sle",
        Ugt = b"ugt", Uge = b"uge", Ult = b"ult", Ule = b"ule",
        Oeq = b"oeq", Ogt = b"ogt", Oge = b"oge", Olt = b"olt", Ole = b"ole", One = b"one",
        Ord = b"ord", Uno = b"uno", Ueq = b"ueq", Une = b"une", False = b"false", True = b"true",
    }
}

impl Predicate {
    pub(crate) fn suits(self, opcode: Opcode) -> bool {
        if opcode == Opcode::ICmp { self <= Self::Ule } else { self >= Self::Ugt }
    }
}

keywords! {
    pub(crate) enum MemoryOrder {
        Unordered = b"unordered", Monotonic = b"monotonic", Acquire = b"acquire",
        Release = b"release", AcqRel = b"acq_rel", SeqCst = b"seq_cst",
    }
}

keywords! {
    pub(crate) enum RmwOperation {
        Xchg = b"xchg", Add = b"add", Sub = b"sub", And = b"and", Nand = b"nand", Or = b"or",
        Xor = b"xor", Max = b"max", Min = b"min", UMax = b"umax", UMin = b"umin",
        UIncWrap = b"uinc_wrap", UDecWrap = b"udec_wrap", USubCond = b"usub_cond",
        USubSat = b"usub_sat", FAdd = b"fadd", FSub = b"fsub", FMax = b"fmax", FMin = b"fmin",
        FMaximum = b"fmaximum", FMinimum = b"fminimum",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atomic {
    /// Empty for the whole system.
    pub(crate) scope: Sym,
    pub(crate) order: MemoryOrder,
    pub(crate) failure_order: Option<MemoryOrder>,
    pub(crate) operation: Option<RmwOperation>,
}

/// What an instruction has besides its operands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Detail {
    #[default]
    None,
    Predicate(Predicate),
    /// What an `alloca` allocates, or a `getelementptr` indexes into.
    Type(TypeId),
    Atomic(Atomic),
    Call(CallId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub(crate) function_type: TypeId,
    pub(crate) convention: CallingConvention,
    pub(crate) attrs: AttrList,
    pub argument_count: u32,
    /// The tag of each operand bundle, and how many operands it has.
    pub(crate) bundles: Box<[(Sym, u32)]>,
}

/// An operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Const(ConstId),
    Local(InstId),
    Block(BlockId),
    /// `metadata !0`, `metadata !"text"` or `metadata i32 0`.
    Meta(Md),
    /// `metadata i32 %x`, LLVM's `LocalAsMetadata`. It does not count as a use.
    Wrapped(InstId),
    /// `metadata !DIArgList(...)`: wrapped locals and constants in the body's pool of operands.
    ArgList {
        start: u32,
        len: u16,
    },
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Inst {
    pub opcode: Opcode,
    pub(crate) flags: Flags,
    pub(crate) align: Align,
    /// The type of the result.
    pub(crate) ty: TypeId,
    pub name: Sym,
    pub(crate) detail: Detail,
    /// The `!dbg` attachment: a node or null.
    pub location: Md,
    pub(super) operands: Stretch,
    pub(super) attachments: Stretch,
}

impl Inst {
    pub(crate) fn new(opcode: Opcode, ty: TypeId) -> Self {
        Self {
            opcode,
            flags: Flags::empty(),
            align: Align::NONE,
            ty,
            name: Sym::EMPTY,
            detail: Detail::None,
            location: Md::NULL,
            operands: Stretch::default(),
            attachments: Stretch::default(),
        }
    }

    /// The same operation without its name, operands and attachments, ready for any body.
    pub(crate) fn detached(self) -> Self {
        Self { name: Sym::EMPTY, operands: Stretch::default(), attachments: Stretch::default(), ..self }
    }

    pub(crate) fn located(self, location: Md) -> Self {
        Self { location, ..self }
    }
}

impl Value {
    pub(crate) fn as_node(self) -> Option<MdId> {
        match self {
            Self::Meta(md) => md.as_node(),
            _ => None,
        }
    }

    pub(crate) fn as_const(self) -> Option<ConstId> {
        match self {
            Self::Const(id) => Some(id),
            _ => None,
        }
    }

    pub(crate) fn as_local(self) -> Option<InstId> {
        match self {
            Self::Local(id) => Some(id),
            _ => None,
        }
    }

    pub(crate) fn as_block(self) -> Option<BlockId> {
        match self {
            Self::Block(id) => Some(id),
            _ => None,
        }
    }
}
