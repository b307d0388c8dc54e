//! The type rules that instructions and constant expressions share. A rule is the most lenient
//! that any release has.

use super::{
    Body, ConstId, ConstKind, Context, Opcode, Primitive, Special, Type, TypeId, Types, Value, Wrapper,
};

impl Types {
    /// Whether there are constants of a type.
    pub(crate) fn has_values(&self, ty: TypeId) -> bool {
        ![TypeId::VOID, TypeId::LABEL, TypeId::METADATA].contains(&ty) && self.signature(ty).is_none()
    }
}

impl Context {
    /// The result type of an operation that has a constant form. `written` is the type that a cast goes to or
    /// that a `getelementptr` indexes into. The error describes the rule that is broken.
    pub(crate) fn result_type(
        &mut self,
        body: &Body,
        opcode: Opcode,
        written: TypeId,
        operands: &[Value],
    ) -> Result<TypeId, &'static str> {
        let types =
            |index: usize| operands.get(index).map_or(TypeId::VOID, |&value| self.value_type(body, value));
        let [a, b, c] = [0, 1, 2].map(types);
        let arity = match opcode {
            Opcode::GetElementPtr | Opcode::ExtractValue | Opcode::InsertValue => operands.len(),
            Opcode::Select | Opcode::InsertElement | Opcode::ShuffleVector => 3,
            _ if opcode == Opcode::FNeg || opcode.is_cast() => 1,
            _ => 2,
        };
        match opcode {
            _ if operands.len() != arity => Err("has the wrong number of operands"),
            Opcode::GetElementPtr if !operands.is_empty() => {
                self.element_pointer_type(body, written, operands)
            }
            Opcode::ExtractValue => self.member_at(a, operands.get(1..)),
            Opcode::InsertValue => self.member_at(a, operands.get(2..)).and_then(|member| {
                self.types.agree(member, b).then_some(a).ok_or("needs a value of the member's type")
            }),
            _ if opcode.is_cast() => can_cast(&self.types, opcode, a, written)
                .then_some(written)
                .ok_or("cannot turn the one type into the other"),
            _ => fixed_arity_type(&mut self.types, opcode, [a, b, c]),
        }
    }

    fn member_at(&self, aggregate: TypeId, indices: Option<&[Value]>) -> Result<TypeId, &'static str> {
        let indices = indices.filter(|indices| !indices.is_empty()).ok_or("needs an index")?;
        let step =
            |ty, index: &Value| self.types.member(ty, (self.consts.as_int(index.as_const()?)? as u32).into());
        indices.iter().try_fold(aggregate, step).ok_or("has an index that names no member")
    }

    fn element_pointer_type(
        &mut self,
        body: &Body,
        source: TypeId,
        operands: &[Value],
    ) -> Result<TypeId, &'static str> {
        let types = &self.types;
        let mut shape = self.value_type(body, operands[0]);
        let Type::Pointer { pointee, space } = types[types.scalar(shape)] else {
            return Err("needs a pointer as its base");
        };
        let mut reached = source;
        for (position, &index) in operands[1..].iter().enumerate() {
            let index_type = self.value_type(body, index);
            types.int_bits(types.scalar(index_type)).ok_or("needs integers as indices")?;
            match (types.lanes(shape), types.lanes(index_type)) {
                (Some(wanted), Some(lanes)) if wanted != lanes => return Err("needs vectors of one length"),
                (None, Some(_)) => shape = index_type,
                _ => {}
            }
            reached = match types.unnamed(reached) {
                _ if position == 0 => reached,
                Type::Array { element, .. } | Type::Vector { element, .. } => element,
                _ => {
                    let field = index.as_const().filter(|_| types.scalar(index_type) == TypeId::I32);
                    let field = field.and_then(|field| self.uniform_int(field));
                    field
                        .and_then(|field| types.member(reached, field as u64))
                        .ok_or("has an index that names no member")?
                }
            };
        }
        let pointer = self.types.pointer(pointee.and(Some(reached)), space);
        Ok(self.types.shaped_like(shape, pointer))
    }

    /// An integer, or the one that fills a vector.
    fn uniform_int(&self, constant: ConstId) -> Option<i64> {
        let consts = &self.consts;
        match (consts[constant].kind, consts.operands(constant)) {
            (ConstKind::Special(Special::Zero), _) => Some(0),
            (ConstKind::Aggregate | ConstKind::Wrapper(Wrapper::Splat), [first, rest @ ..]) => {
                consts.as_int(*first).filter(|_| rest.iter().all(|lane| lane == first))
            }
            _ => consts.as_int(constant),
        }
    }
}

fn fixed_arity_type(
    types: &mut Types,
    opcode: Opcode,
    [a, b, c]: [TypeId; 3],
) -> Result<TypeId, &'static str> {
    let need = |holds: bool, rule| if holds { Ok(()) } else { Err(rule) };
    let element = types.scalar(a);
    let (is_int, is_float) = (types.int_bits(element).is_some(), types.float_bits(element).is_some());
    let is_vector = types.lanes(a).is_some();
    if opcode.is_binary() || matches!(opcode, Opcode::ICmp | Opcode::FCmp | Opcode::ShuffleVector) {
        need(types.agree(a, b), "needs two operands of one type")?;
    }
    match opcode {
        Opcode::ICmp => need(is_int || types.pointer_space(element).is_some(), "needs integers or pointers")?,
        Opcode::FCmp => need(is_float, "needs floating-point operands")?,
        Opcode::Select => {
            need(element == TypeId::I1, "needs a condition of type `i1`")?;
            need(!is_vector || types.lanes(a) == types.lanes(b), "needs vectors of one length")?;
            return need(types.agree(b, c) && b != TypeId::TOKEN, "needs two values of one type").map(|()| b);
        }
        Opcode::ExtractElement => {
            return need(is_vector && types.int_bits(b).is_some(), "needs a vector and an integer")
                .map(|()| element);
        }
        Opcode::InsertElement => {
            let fits = is_vector && types.agree(element, b) && types.int_bits(c).is_some();
            return need(fits, "needs a vector, a value of its element type and an integer").map(|()| a);
        }
        Opcode::ShuffleVector => {
            let fits = is_vector && types.lanes(c).is_some() && types.scalar(c) == TypeId::I32;
            return need(fits, "needs two vectors and a mask of `i32`")
                .map(|()| types.shaped_like(c, element));
        }
        _ if opcode.is_float_arithmetic() => {
            return need(is_float, "needs floating-point operands").map(|()| a);
        }
        _ => return need(is_int, "needs integer operands").map(|()| a),
    }
    Ok(types.shaped_like(a, TypeId::I1))
}

fn can_cast(types: &Types, opcode: Opcode, from: TypeId, to: TypeId) -> bool {
    let (a, b) = (types.scalar(from), types.scalar(to));
    let same_shape = types.lanes(from) == types.lanes(to);
    let (int, float, space) =
        (|ty| types.int_bits(ty), |ty| types.float_bits(ty), |ty| types.pointer_space(ty));
    let lanes = |ty| types.lanes(ty).unwrap_or((1, false));
    let elements_fit = match opcode {
        Opcode::Trunc => int(a).zip(int(b)).is_some_and(|(a, b)| a > b),
        Opcode::ZExt | Opcode::SExt => int(a).zip(int(b)).is_some_and(|(a, b)| a < b),
        Opcode::FpTrunc => float(a).zip(float(b)).is_some_and(|(a, b)| a > b),
        Opcode::FpExt => float(a).zip(float(b)).is_some_and(|(a, b)| a < b),
        Opcode::FpToUi | Opcode::FpToSi => float(a).and(int(b)).is_some(),
        Opcode::UiToFp | Opcode::SiToFp => int(a).and(float(b)).is_some(),
        Opcode::PtrToInt | Opcode::PtrToAddr => space(a).and(int(b)).is_some(),
        Opcode::IntToPtr => int(a).and(space(b)).is_some(),
        Opcode::AddrSpaceCast => space(a).zip(space(b)).is_some_and(|(a, b)| a != b),
        _ if space(a).or(space(b)).is_some() => {
            // The oldest releases leave a cast between a pointer and a vector of them to the verifier.
            let is_typed = matches!(types[a], Type::Pointer { pointee: Some(_), .. });
            let is_old_form = is_typed && types.lanes(from).is_some() != types.lanes(to).is_some();
            return space(a) == space(b) && (lanes(from) == lanes(to) || is_old_form);
        }
        _ => {
            let size = |ty, element| {
                let bits = match types[element] {
                    Type::Primitive(Primitive::X86Mmx) => 64,
                    Type::Primitive(Primitive::X86Amx) => 8192,
                    Type::Target { .. } => 0,
                    _ => int(element).or(float(element))?,
                };
                Some((u64::from(bits) * u64::from(lanes(ty).0), lanes(ty).1))
            };
            return size(from, a).is_some() && size(from, a) == size(to, b);
        }
    };
    same_shape && elements_fit
}
