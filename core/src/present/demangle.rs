//! The source name in a C++ or Rust symbol, for a global whose debug info does not give it.

use std::fmt::{self, Write};

use cpp_demangle::{DemangleOptions, Symbol};

/// A symbol can refer back to its own parts, so that a short one spells a name of any length.
const LONGEST: usize = 4096;

/// The name without parameters, and the suffix of a clone such as `.1`.
pub(super) fn demangled(symbol: &str) -> Option<(String, &str)> {
    let mut name = Bounded(String::new());
    if let Ok(rust) = rustc_demangle::try_demangle(symbol) {
        write!(name, "{rust:#}").ok()?;
        return Some((name.0, ""));
    }
    let (mangled, suffix) = symbol.split_at(symbol.find('.').unwrap_or(symbol.len()));
    let options = DemangleOptions::new().no_params().no_return_type();
    Symbol::new(mangled.strip_prefix("_Z").and(Some(mangled))?)
        .ok()?
        .structured_demangle(&mut name, &options)
        .ok()?;
    Some((name.0, suffix))
}

struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > LONGEST { Err(fmt::Error) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_keeps_its_suffix_and_a_plain_name_is_left_alone() {
        assert_eq!(demangled("_ZN3geo4areaEii.1"), Some(("geo::area".into(), ".1")));
        assert_eq!(demangled("_ZN3geo4area17h0123456789abcdefE"), Some(("geo::area".into(), "")));
        assert_eq!([demangled("i"), demangled("_Z")], [None, None]);
    }
}
