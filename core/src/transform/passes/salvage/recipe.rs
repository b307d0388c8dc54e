//! *Recipes*: what an instruction computes, as DWARF operations on its first operand.

use super::op;
use crate::ir::dwarf::ENCODINGS;
use crate::ir::expression::{ARG, CONVERT};
use crate::ir::{DataLayout, Detail, InstId, Opcode, Predicate, Value};
use crate::transform::passes::edit::Editor;
use crate::transform::release::Fix;

pub(super) struct Recipe {
    pub(crate) base: Value,
    pub(crate) steps: Vec<u64>,
    /// Further values, which the steps name with `DW_OP_LLVM_arg`.
    pub(crate) others: Vec<Value>,
    /// The steps end in the variable's place in memory, not in its value.
    pub(crate) reads_memory: bool,
    /// The number that the next further value gets.
    next_value: u64,
}

/// The instruction has no recipe. The fix, if there is one, would give it one.
#[derive(Clone, Copy)]
pub(super) struct Failure(pub Option<Fix>);

type Step = Result<(), Failure>;

const NONE: Failure = Failure(None);

fn need(editor: &Editor, fix: Fix) -> Step {
    if editor.has(fix) { Ok(()) } else { Err(Failure(Some(fix))) }
}

impl Recipe {
    /// `next_value` is how many values the expression names so far, which is none unless it has a list.
    pub(crate) fn of(
        editor: &Editor,
        layout: &mut DataLayout,
        inst: InstId,
        next_value: u64,
    ) -> Result<Self, Failure> {
        let base = *editor.body.operands(inst).first().ok_or(NONE)?;
        let mut recipe =
            Self { base, steps: Vec::new(), others: Vec::new(), reads_memory: false, next_value };
        match editor.opcode(inst) {
            opcode if opcode.is_cast() => recipe.cast(editor, layout, inst)?,
            opcode if opcode.is_binary() || opcode == Opcode::ICmp => recipe.binary(editor, inst)?,
            Opcode::GetElementPtr => {
                let offset = layout.offset(editor.ctx, &editor.body, inst).ok_or(NONE)?;
                for (index, stride) in offset.scaled {
                    recipe.push_value(editor, index)?;
                    recipe.steps.extend([op::CONSTU, stride, op::MUL, op::PLUS]);
                }
                recipe.add(offset.constant);
            }
            Opcode::Load if !editor.has(Fix::NeverSalvageLoads) => {
                recipe.steps.push(op::DEREF);
                recipe.reads_memory = true;
            }
            _ => return Err(NONE),
        }
        need(editor, Fix::SalvageDeadInstructions).map(|()| recipe)
    }

    fn cast(&mut self, editor: &Editor, layout: &DataLayout, inst: InstId) -> Step {
        let (ctx, opcode) = (&*editor.ctx, editor.opcode(inst));
        let types = [editor.type_of(self.base), editor.body.insts[inst].ty];
        let [from, to] = types.map(|ty| layout.scalar_bits(ctx, ctx.types.scalar(ty)).unwrap_or(0));
        match opcode {
            Opcode::BitCast => return Ok(()),
            Opcode::PtrToInt | Opcode::IntToPtr if from == to => return Ok(()),
            Opcode::ZExt if !editor.has(Fix::ConvertSalvagedZext) => return need(editor, Fix::SalvageZext),
            _ if ctx.types.lanes(types[1]).is_some() => return Err(NONE),
            Opcode::ZExt => {}
            Opcode::Trunc | Opcode::SExt => need(editor, Fix::SalvageResizes)?,
            Opcode::PtrToInt | Opcode::IntToPtr => need(editor, Fix::SalvagePointerResizes)?,
            _ => return Err(NONE),
        }
        let encoding = if opcode == Opcode::SExt {
            const { ENCODINGS.known("signed") }
        } else {
            const { ENCODINGS.known("unsigned") }
        };
        self.steps.extend([CONVERT, from.into(), encoding, CONVERT, to.into(), encoding]);
        Ok(())
    }

    fn binary(&mut self, editor: &Editor, inst: InstId) -> Step {
        let (opcode, detail) = (editor.opcode(inst), editor.body.insts[inst].detail);
        let (operation, is_signed) = match detail {
            Detail::Predicate(predicate) => comparison(predicate),
            _ => (arithmetic(opcode).ok_or(NONE)?, false),
        };
        let right = *editor.body.operands(inst).get(1).ok_or(NONE)?;
        let constant = right.as_const().and_then(|constant| editor.ctx.consts.as_int(constant));
        if right.as_const().is_some() && editor.ctx.types.int_bits(editor.type_of(right)) > Some(64) {
            return Err(NONE);
        }
        match opcode {
            Opcode::ICmp => need(editor, Fix::SalvageComparisons)?,
            Opcode::Add => {}
            _ => need(editor, Fix::SalvageArithmetic)?,
        }
        match (constant, opcode) {
            (Some(constant), Opcode::Add) => self.add(constant),
            (Some(constant), Opcode::Sub) => self.add(constant.wrapping_neg()),
            (Some(constant), _) => {
                self.steps.extend([
                    if is_signed { op::CONSTS } else { op::CONSTU },
                    constant as u64,
                    operation,
                ]);
            }
            (None, _) => {
                self.push_value(editor, right)?;
                self.steps.push(operation);
            }
        }
        Ok(())
    }

    fn push_value(&mut self, editor: &Editor, value: Value) -> Step {
        need(editor, Fix::SalvageArgLists)?;
        if self.next_value == 0 {
            self.steps.extend([ARG, 0]);
            self.next_value = 1;
        }
        self.steps.extend([ARG, self.next_value]);
        self.next_value = self.next_value.saturating_add(1);
        self.others.push(value);
        Ok(())
    }

    fn add(&mut self, offset: i64) {
        match offset {
            1.. => self.steps.extend([op::PLUS_UCONST, offset as u64]),
            0 => {}
            _ => self.steps.extend([op::CONSTU, offset.unsigned_abs(), op::MINUS]),
        }
    }
}

/// DWARF has no unsigned division, and no floating point.
fn arithmetic(opcode: Opcode) -> Option<u64> {
    Some(match opcode {
        Opcode::Add => op::PLUS,
        Opcode::Sub => op::MINUS,
        Opcode::Mul => op::MUL,
        Opcode::SDiv => op::DIV,
        Opcode::SRem => op::MOD,
        Opcode::And => op::AND,
        Opcode::Or => op::OR,
        Opcode::Xor => op::XOR,
        Opcode::Shl => op::SHL,
        Opcode::LShr => op::SHR,
        Opcode::AShr => op::SHRA,
        _ => return None,
    })
}

/// The operation, and whether a constant on its right is signed.
fn comparison(predicate: Predicate) -> (u64, bool) {
    use Predicate::*;
    let operation = match predicate {
        Sgt | Ugt => op::GT,
        Sge | Uge => op::GE,
        Slt | Ult => op::LT,
        Sle | Ule => op::LE,
        Ne => op::NE,
        _ => op::EQ,
    };
    (operation, matches!(predicate, Sgt | Sge | Slt | Sle))
}
