//! The upgrades that a release applies whenever it reads bitcode, even its own, although its `llvm-as` does
//! not: missing parts of a data layout, and the current form of some attributes. A module is shown as the
//! release that wrote it sees it, so that release's upgrades are applied here, and no later ones. Compilers
//! write all this themselves; only IR that was assembled from an older text lacks it. Debug info is never
//! touched.

use super::Reader;
use crate::ir::{AttrArgument, AttrKey, AttrKind, AttrSet, Attribute, Context, ParamAttrs, Type, TypeId};

const MIXED_POINTERS: &str = "p270:32:32-p271:32:32-p272:64:64";
const I128: &str = "i128:128";

impl Reader<'_> {
    pub(super) fn complete_data_layout(&mut self) {
        let [triple, written] =
            [self.module.triple, self.module.data_layout].map(|text| self.ctx.syms.text(text));
        let mut layout = Layout(written.split_terminator('-').collect());
        if layout.complete(&triple, self.dialect.0.major()) {
            let completed = layout.0.join("-");
            self.module.data_layout = self.ctx.syms.intern(completed.as_bytes());
        }
    }

    /// Upgrades the quoted attributes that LLVM 10 and 11 replaced.
    pub(super) fn complete_group(&mut self, attributes: &mut Vec<Attribute>) {
        let (major, syms) = (self.dialect.0.major(), &mut self.ctx.syms);
        let mut take = |name: &str, since: u8| {
            let key = AttrKey::Quoted(syms.find(name.as_bytes()).filter(|_| major >= since)?);
            let taken = attributes.remove(attributes.iter().position(|attribute| attribute.key == key)?);
            Some(matches!(taken.argument, AttrArgument::Quoted(value) if syms[value] == *b"true"))
        };
        let frame_pointer =
            match (take("no-frame-pointer-elim", 10), take("no-frame-pointer-elim-non-leaf", 10)) {
                (Some(true), _) => Some("all"),
                (_, Some(_)) => Some("non-leaf"),
                (in_all, None) => in_all.map(|_| "none"),
            };
        if take("null-pointer-is-valid", 11) == Some(true) {
            attributes.push(Attribute {
                key: AttrKey::Known(AttrKind::NullPointerIsValid),
                argument: AttrArgument::None,
            });
        }
        if let Some(kind) = frame_pointer {
            attributes.push(Attribute::quoted(syms.intern(b"frame-pointer"), syms.intern(kind.as_bytes())));
        }
    }

    /// From LLVM 9 to 11, `byval` may be written without its type, which is then the pointee.
    pub(super) fn complete_params(
        &mut self,
        params: ParamAttrs,
        types: impl Fn(&Self, usize) -> Option<TypeId>,
    ) -> ParamAttrs {
        if !(9..=11).contains(&self.dialect.0.major()) {
            return params;
        }
        let mut sets = Vec::new();
        while let Some((&set, ty)) =
            self.ctx.attrs.params(params).get(sets.len()).zip(types(self, sets.len()))
        {
            sets.push(with_pointee(self.ctx, set, ty));
        }
        self.ctx.attrs.intern_params(&sets)
    }
}

fn with_pointee(ctx: &mut Context, set: AttrSet, pointer: TypeId) -> AttrSet {
    match (ctx.attrs.get(set, AttrKind::ByVal), ctx.types[pointer]) {
        (Some(AttrArgument::None), Type::Pointer { pointee: Some(pointee), .. }) => {
            let typed =
                Attribute { key: AttrKey::Known(AttrKind::ByVal), argument: AttrArgument::Type(pointee) };
            ctx.attr_set(&mut [&ctx.attrs[set], &[typed]].concat())
        }
        _ => set,
    }
}

/// The entries of a data layout.
struct Layout<'a>(Vec<&'a str>);

impl Layout<'_> {
    /// Says whether anything changed.
    fn complete(&mut self, triple: &str, major: u8) -> bool {
        let before = self.0.clone();
        let mut parts = triple.split('-');
        let [arch, _, system, environment] = [(); 4].map(|()| parts.next().unwrap_or_default());
        let is = |openings: &[&str]| openings.iter().any(|opening| arch.starts_with(opening));
        let is_x86_32 = matches!(arch.as_bytes(), [b'i', b'3'..=b'9', b'8', b'6']);
        if is_x86_32 || is(&["x86_64", "amd64"]) {
            self.x86(major, system);
            let is_msvc = system.starts_with("win") && !["gnu", "cygnus", "itanium"].contains(&environment);
            self.replace(major >= 14 && is_x86_32 && is_msvc, "f80:32", "f80:128");
        } else if is(&["aarch64", "arm64"]) {
            self.append(major >= 19 && !self.0.is_empty(), "Fn32", "Fn32");
            self.add_mixed_pointers(major >= 20);
        } else if is(&["amdgcn", "r600"]) {
            self.amd_gpu(major, arch == "amdgcn");
        } else if is(&["riscv64", "loongarch64"]) {
            self.replace(major >= if arch == "riscv64" { 16 } else { 19 }, "n64", "n32:64");
        } else if is(&["spir"]) {
            self.append(major >= 19 && (!is(&["spirv"]) || is(&["spirv32", "spirv64"])), "G", "G1");
        } else if is(&["sparc", "powerpc64", "ppc64", "wasm"]) || is(&["mips64"]) && !self.has("m:m") {
            let after = self.0.iter().position(|&entry| entry == "i64:64");
            after.filter(|_| major >= 20 && !self.has(I128)).inspect(|&at| self.0.insert(at + 1, I128));
        }
        self.append(major >= 22 && system.starts_with("aix") && !self.0.is_empty(), "f64:32:64", "f64:32:64");
        self.0 != before
    }

    fn x86(&mut self, major: u8, system: &str) {
        let next = self
            .0
            .get(self.preamble())
            .is_some_and(|next| next.starts_with("i64:") || next.starts_with("f64:"));
        let is_little_endian = self.0.first() == Some(&"e");
        self.add_mixed_pointers(major >= 20 || major >= 10 && is_little_endian && next);
        // It follows the mangling, pointers and integers, provided that those come first.
        let is_early = |entry: &&str| entry.starts_with(['m', 'p', 'i']);
        let at = 1 + self.0.iter().skip(1).take_while(|entry| is_early(entry)).count();
        if major >= 18
            && is_little_endian
            && system != "elfiamcu"
            && !self.has(I128)
            && !self.0[at..].iter().any(is_early)
        {
            self.0.insert(at, I128);
        }
    }

    fn amd_gpu(&mut self, major: u8, has_buffers: bool) {
        self.append(major >= 12, "G", "G1");
        let since = |first| has_buffers && major >= first;
        self.append(since(17), "ni:", "ni:7");
        self.replace(since(17), "ni:7", "ni:7:8");
        self.replace(since(18), "ni:7:8", "ni:7:8:9");
        self.append(since(17), "p7", "p7:160:256:256:32");
        self.append(since(17), "p8", "p8:128:128");
        self.replace(since(21), "p8:128:128", "p8:128:128:128:48");
        self.append(since(18), "p9", "p9:192:256:256:32");
        if major >= 22 && !self.has("m:e") {
            self.0.insert(0, "m:e");
        }
    }

    /// How many entries give the byte order, the mangling and perhaps 32-bit pointers. Zero if the
    /// layout does not start so.
    fn preamble(&self) -> usize {
        match self.0[..] {
            ["e" | "E", mangling, "p:32:32", _, ..] if mangling.starts_with("m:") => 3,
            ["e" | "E", mangling, _, ..] if mangling.starts_with("m:") => 2,
            _ => 0,
        }
    }

    fn add_mixed_pointers(&mut self, applies: bool) {
        if applies && self.preamble() > 0 && !self.has("p270:") {
            self.0.insert(self.preamble(), MIXED_POINTERS);
        }
    }

    fn has(&self, opening: &str) -> bool {
        self.0.iter().any(|entry| entry.starts_with(opening))
    }

    /// Adds `entry` unless one starts with `opening`.
    fn append(&mut self, applies: bool, opening: &str, entry: &'static str) {
        if applies && !self.has(opening) {
            self.0.push(entry);
        }
    }

    fn replace(&mut self, applies: bool, old: &str, new: &'static str) {
        self.0.iter_mut().filter(|entry| applies && **entry == old).for_each(|entry| *entry = new);
    }
}
