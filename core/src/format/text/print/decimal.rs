//! When LLVM prints a `float` or `double` in decimal, and with which digits.

use num_bigint::BigUint;

const DIGITS: usize = 6;

/// `1.250000e+00`, if the six significant digits that LLVM finds give the value back.
pub(super) fn decimal(value: f64) -> Option<String> {
    // The nearest six digits are cheap to try, and if they fail then so do any others.
    if !value.is_finite() || format!("{value:.5e}").parse() != Ok(value) {
        return None;
    }
    let (digits, exponent) =
        if value == 0.0 { ("0".repeat(DIGITS), 0) } else { leading_digits(value.abs())? };
    let sign = if value.is_sign_negative() { "-" } else { "" };
    Some(format!("{sign}{}.{}0e{exponent:+03}", &digits[..1], &digits[1..]))
        .filter(|text| text.parse() == Ok(value))
}

/// The digits, and the power of ten of the first. LLVM drops digits by an estimate before it rounds, and
/// sometimes leaves none to round with. That is why it prints 0.3 in decimal and 0.7 in hexadecimal.
fn leading_digits(value: f64) -> Option<(String, i64)> {
    const KEPT_BITS: u64 = 20;
    let (biased, fraction) = (value.to_bits() >> 52, value.to_bits() & ((1 << 52) - 1));
    let significand = fraction | u64::from(biased != 0) << 52;
    let twos = biased.max(1) as i64 - 1075 + i64::from(significand.trailing_zeros());
    let odd = BigUint::from(significand >> significand.trailing_zeros());
    let whole = if twos < 0 { odd * BigUint::from(5_u8).pow(-twos as u32) } else { odd << twos };
    let cut = whole.bits().saturating_sub(KEPT_BITS) * 59 / 196;
    let kept = u64::try_from(whole / BigUint::from(10_u8).pow(cut as u32)).ok()?;
    let spare = (kept.ilog10() + 1).saturating_sub(DIGITS as u32);
    let rounded = ((kept + 10_u64.pow(spare) / 2) / 10_u64.pow(spare)).to_string();
    let exponent = twos.min(0) + cut as i64 + i64::from(spare) + rounded.len() as i64 - 1;
    Some((format!("{rounded:0<DIGITS$.DIGITS$}"), exponent))
}
