//! Folds the constant arithmetic in an expression, with the results of LLVM's `foldConstantMath`.

use super::op;
use crate::ir::expression::{ARG, Operator, operations};

#[derive(Clone, Copy)]
enum Step<'a> {
    Push(u64),
    /// An operation without arguments.
    Apply(u64),
    Other(Operator<'a>),
}

use Step::{Apply, Other, Push};

pub(super) fn constants(elements: &[u64]) -> Vec<u64> {
    // Each rule ends in an operation, so it is enough to look at the end after each one.
    let mut steps = Vec::new();
    for operation in operations(elements) {
        match (operation.code, operation.arguments) {
            (op::CONSTU, &[number]) => steps.push(Push(number)),
            (code @ op::LIT0..=op::LIT31, _) => steps.push(Push(code - op::LIT0)),
            (op::PLUS_UCONST, &[number]) => steps.extend([Push(number), Apply(op::PLUS)]),
            (code, []) => steps.push(Apply(code)),
            _ => steps.push(Other(operation)),
        }
        while shorten(&mut steps).is_some() {}
    }
    write(&steps)
}

fn shorten(steps: &mut Vec<Step>) -> Option<()> {
    let is_run =
        |codes: &[u64]| matches!(codes[0], op::PLUS | op::MUL) && codes.iter().all(|&code| code == codes[0]);
    // How far from the end the constant that takes the result lies, and its value. Each rule then
    // removes the last constant and operation.
    let (distance, value) = match steps[..] {
        [.., Push(0), Apply(op::PLUS | op::MINUS | op::SHL | op::SHR)]
        | [.., Push(1), Apply(op::MUL | op::DIV)] => (2, 0),
        [.., Push(a), Push(b), Apply(code)] => (3, evaluate(code, a, b)?),
        [.., Push(a), Apply(first), Push(b), Apply(code)] if is_run(&[first, code]) => {
            (4, evaluate(code, a, b)?)
        }
        [
            ..,
            Push(a),
            Apply(first),
            Other(Operator { code: ARG, .. }),
            Apply(second),
            Push(b),
            Apply(code),
        ] if is_run(&[first, second, code]) => (6, evaluate(code, a, b)?),
        _ => return None,
    };
    let length = steps.len();
    steps[length - distance] = Push(value);
    steps.truncate(length - 2);
    Some(())
}

/// `None` if bits would be lost.
fn evaluate(code: u64, a: u64, b: u64) -> Option<u64> {
    match code {
        op::PLUS => a.checked_add(b),
        op::MINUS => a.checked_sub(b),
        op::MUL => a.checked_mul(b),
        op::DIV => a.checked_div(b),
        op::SHL if b <= a.leading_zeros().into() => a.checked_shl(b as u32),
        op::SHR if b <= a.trailing_zeros().into() => a.checked_shr(b as u32),
        _ => None,
    }
}

fn write(mut steps: &[Step]) -> Vec<u64> {
    let mut elements = Vec::new();
    while let Some((&step, rest)) = steps.split_first() {
        steps = rest;
        match (step, rest) {
            (Push(0), _) => elements.push(op::LIT0),
            (Push(number), [Apply(op::PLUS), rest @ ..]) => {
                elements.extend([op::PLUS_UCONST, number]);
                steps = rest;
            }
            (Push(number), _) => elements.extend([op::CONSTU, number]),
            (Apply(code), _) => elements.push(code),
            (Other(operation), _) => elements.extend([operation.code].iter().chain(operation.arguments)),
        }
    }
    elements
}
