//! Numbers in patterns: `[[#N:]]`, `[[#%x,N+1]]` and `[[@LINE-1]]`.

use super::Obstacle;
use super::pattern::{Binding, Bindings, is_name};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum NumberFormat {
    #[default]
    Unsigned,
    Signed,
    LowerHex,
    UpperHex,
}

impl NumberFormat {
    pub(crate) fn regex(self) -> &'static str {
        match self {
            Self::Unsigned => "[0-9]+",
            Self::Signed => "-?[0-9]+",
            Self::LowerHex => "[0-9a-f]+",
            Self::UpperHex => "[0-9A-F]+",
        }
    }

    pub(crate) fn read(self, digits: &[u8]) -> Option<i128> {
        let radix = if matches!(self, Self::LowerHex | Self::UpperHex) { 16 } else { 10 };
        i128::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
    }

    pub(crate) fn write(self, value: i128) -> Result<String, Obstacle> {
        Ok(match self {
            Self::Signed => value.to_string(),
            _ if value < 0 => {
                return Err(Obstacle::Malformed(format!("{value} is negative, which needs the format `%d`")));
            }
            Self::Unsigned => value.to_string(),
            Self::LowerHex => format!("{value:x}"),
            Self::UpperHex => format!("{value:X}"),
        })
    }
}

/// What stands between `[[#` and `]]`.
#[derive(Clone)]
pub(super) struct Numeric {
    pub(crate) format: Option<NumberFormat>,
    pub(crate) defines: Option<String>,
    /// A sum, as the sign of each term and the term. With none, any number matches.
    terms: Vec<(i128, Term)>,
}

#[derive(Clone)]
enum Term {
    Number(i64),
    Variable(String),
}

impl Numeric {
    /// `%x, NAME: OTHER + 1`, of which each part may be left out.
    pub(crate) fn parse(whole: &str, line: u32) -> Result<Self, Obstacle> {
        let unsupported =
            || Obstacle::Unsupported(format!("the numeric expression `{whole}` is not supported"));
        let (format, rest) = whole.split_once(',').unwrap_or(("", whole));
        let format = match format.trim() {
            "" => None,
            "%u" => Some(NumberFormat::Unsigned),
            "%d" => Some(NumberFormat::Signed),
            "%x" => Some(NumberFormat::LowerHex),
            "%X" => Some(NumberFormat::UpperHex),
            _ => return Err(unsupported()),
        };
        let (defines, sum) =
            rest.split_once(':').map_or((None, rest), |(name, sum)| (Some(name.trim()), sum));
        if defines.is_some_and(|name| !is_name(name)) {
            return Err(unsupported());
        }
        let (mut terms, sum) = (Vec::new(), sum.trim());
        let signs = sum.matches(['+', '-']).map(|sign| if sign == "+" { 1 } else { -1 });
        for (sign, term) in
            std::iter::once(1).chain(signs).zip(sum.split(['+', '-'])).filter(|_| !sum.is_empty())
        {
            let term = match term.trim() {
                "@LINE" => Term::Number(line.into()),
                name if is_name(name) => Term::Variable(name.into()),
                // A leading zero would make it octal.
                digits if digits.len() > 1 && digits.starts_with('0') => return Err(unsupported()),
                digits => Term::Number(digits.parse().map_err(|_| unsupported())?),
            };
            terms.push((sign, term));
        }
        Ok(Self { format, defines: defines.map(Into::into), terms })
    }

    pub(crate) fn has_sum(&self) -> bool {
        !self.terms.is_empty()
    }

    pub(crate) fn uses(&self) -> impl Iterator<Item = &str> {
        self.terms
            .iter()
            .filter_map(|(_, term)| if let Term::Variable(name) = term { Some(&**name) } else { None })
    }

    /// The value of the sum, and the format: the one written, or else that of the variables.
    pub(crate) fn evaluate(&self, variables: &Bindings) -> Result<(i128, NumberFormat), Obstacle> {
        let (mut sum, mut implied) = (0_i128, None);
        for (sign, term) in &self.terms {
            let value = match term {
                Term::Number(number) => i128::from(*number),
                Term::Variable(name) => {
                    let Some(&Binding::Number(value, format)) = variables.get(name) else {
                        return Err(Obstacle::undefined(name));
                    };
                    if *implied.get_or_insert(format) != format && self.format.is_none() {
                        return Err(Obstacle::Malformed(
                            "the variables of this sum have different formats".into(),
                        ));
                    }
                    value
                }
            };
            sum = sum.saturating_add(value.saturating_mul(*sign));
        }
        Ok((sum, self.format.or(implied).unwrap_or_default()))
    }
}
