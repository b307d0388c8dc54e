//! The pattern of one directive: plain text, `{{regex}}`, `[[NAME:regex]]` and `[[NAME]]`.

use std::ops::Range;

use foldhash::HashMap;

use super::Obstacle;
use super::numeric::{NumberFormat, Numeric};
use super::regex::{self, RegexStep};
use super::regex_syntax::{compile, within_limit};

pub(super) type Bindings = HashMap<String, Binding>;

/// Each variable that earlier lines mention, with its format if it is a number.
pub(super) type Declared = HashMap<String, Option<NumberFormat>>;

#[derive(Clone)]
pub(super) enum Binding {
    Text(Vec<u8>),
    Number(i128, NumberFormat),
}

#[derive(Clone, Default)]
pub(super) struct Pattern(Vec<Part>);

#[derive(Clone)]
enum Part {
    Text(Vec<u8>),
    /// Kept as text, since a short expression can have very many steps.
    Regex(Vec<u8>),
    Define(String, Vec<u8>),
    Use(String),
    Numeric(Numeric),
}

pub(super) fn is_name(text: &str) -> bool {
    let name = text.strip_prefix('$').unwrap_or(text);
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

fn literal(text: &[u8]) -> impl Iterator<Item = RegexStep> {
    text.iter().copied().map(RegexStep::Byte)
}

fn validated(regex: &[u8]) -> Result<Vec<u8>, Obstacle> {
    compile(regex).map(|_| regex.into())
}

impl Pattern {
    pub(crate) fn literal(text: &[u8]) -> Self {
        Self(vec![Part::Text(text.into())])
    }

    /// A line feed and then nothing on the line.
    pub(crate) fn empty_line() -> Self {
        Self(vec![Part::Text("\n".into()), Part::Regex("$".into())])
    }

    pub(crate) fn parse(mut text: &[u8], line: u32) -> Result<Self, Obstacle> {
        let unclosed = |closing| Obstacle::Malformed(format!("this pattern lacks a closing `{closing}`"));
        let mut parts = Vec::new();
        while !text.is_empty() {
            let (part, len) = match text {
                [b'{', b'{', rest @ ..] => {
                    let len = memchr::memmem::find(rest, b"}}").ok_or_else(|| unclosed("}}"))?;
                    (Part::Regex(validated(&rest[..len])?), len + 4)
                }
                [b'[', b'[', rest @ ..] if rest.first() != Some(&b'[') => {
                    let len = variable_end(rest).ok_or_else(|| unclosed("]]"))?;
                    (variable(&rest[..len], line)?, len + 4)
                }
                _ => {
                    let opens = |pair: &[u8]| pair == b"{{" || pair == b"[[";
                    let len = text[1..].windows(2).position(opens).map_or(text.len(), |at| at + 1);
                    (Part::Text(text[..len].into()), len)
                }
            };
            parts.push(part);
            text = &text[len..];
        }
        Ok(Self(parts))
    }

    /// This pattern, matching only a whole line with `margin` on each side.
    pub(crate) fn whole_line(mut self, margin: &str) -> Self {
        self.0.insert(0, Part::Regex(format!("^{margin}").into()));
        self.0.push(Part::Regex(format!("{margin}$").into()));
        self
    }

    /// A name is either a text or a number of one format, throughout a file.
    pub(crate) fn declare(&self, declared: &mut Declared) -> Result<(), Obstacle> {
        for part in &self.0 {
            let (name, format) = match part {
                Part::Define(name, _) => (name, None),
                Part::Numeric(numeric) => {
                    // A number that is used before its definition is taken to be unsigned.
                    let mut format_of =
                        |name: &str| *declared.entry(name.into()).or_insert(Some(NumberFormat::default()));
                    let implied: Vec<NumberFormat> = numeric.uses().filter_map(&mut format_of).collect();
                    let Some(name) = &numeric.defines else { continue };
                    (name, Some(numeric.format.or(implied.first().copied()).unwrap_or_default()))
                }
                _ => continue,
            };
            if *declared.entry(name.clone()).or_insert(format) != format {
                return Err(Obstacle::Malformed(format!(
                    "`{name}` is already a variable of another kind or format"
                )));
            }
        }
        Ok(())
    }

    pub(crate) fn has_variables(&self) -> bool {
        self.0.iter().any(|part| match part {
            Part::Text(_) | Part::Regex(_) => false,
            Part::Numeric(numeric) => numeric.has_sum(),
            Part::Define(..) | Part::Use(_) => true,
        })
    }

    /// The values that the variables it uses have, for a message.
    pub(crate) fn substitutions(&self, variables: &Bindings) -> Vec<String> {
        let names =
            self.0.iter().filter_map(|part| if let Part::Use(name) = part { Some(name) } else { None });
        let describe = |name| match variables.get(name)? {
            Binding::Text(text) => Some(format!("`{name}` is `{}`", String::from_utf8_lossy(text))),
            Binding::Number(..) => None,
        };
        names.filter_map(describe).collect()
    }

    /// The first match in `text`. It sets the variables that the pattern defines.
    pub(crate) fn find(
        &self,
        text: &[u8],
        variables: &mut Bindings,
        ignore_case: bool,
    ) -> Result<Option<Range<usize>>, Obstacle> {
        let mut program = Program::default();
        self.0.iter().try_for_each(|part| program.add(part, variables))?;
        let Some(found) = regex::find(&program.steps, text, ignore_case)? else { return Ok(None) };
        for (index, &(name, format)) in program.captures.iter().enumerate() {
            let captured = &text[found.capture(index)];
            let too_large = || Obstacle::Unsupported(format!("the value of `{name}` has more than 127 bits"));
            let value = match format {
                Some(format) => Binding::Number(format.read(captured).ok_or_else(too_large)?, format),
                None => Binding::Text(captured.to_vec()),
            };
            variables.insert(name.into(), value);
        }
        Ok(Some(found.range))
    }
}

/// A pattern with the present values of its variables put in.
#[derive(Default)]
struct Program<'a> {
    steps: Vec<RegexStep>,
    /// The variable that each capture defines, with its format if it is a number.
    captures: Vec<(&'a str, Option<NumberFormat>)>,
    /// How many of the steps come from regular expressions.
    regex_steps: usize,
}

impl<'a> Program<'a> {
    fn add(&mut self, part: &'a Part, variables: &Bindings) -> Result<(), Obstacle> {
        match part {
            Part::Text(text) => self.steps.extend(literal(text)),
            Part::Regex(regex) => {
                let steps = self.compile(regex)?;
                self.steps.extend(steps);
            }
            Part::Define(name, regex) => {
                let steps = if regex.is_empty() { Vec::new() } else { self.compile(regex)? };
                self.capture(name, None, &steps);
            }
            Part::Use(name) => match (self.captured(name), variables.get(name)) {
                (Some(capture), _) => self.steps.push(RegexStep::Again(capture)),
                (None, Some(Binding::Text(text))) => self.steps.extend(literal(text)),
                (None, _) => return Err(Obstacle::undefined(name)),
            },
            Part::Numeric(numeric) => {
                if let Some(name) = numeric.uses().find(|name| self.captured(name).is_some()) {
                    return Err(Obstacle::Malformed(format!(
                        "the number `{name}` is used on the line that defines it"
                    )));
                }
                let (value, format) = numeric.evaluate(variables)?;
                let steps = match numeric.has_sum() {
                    true => literal(format.write(value)?.as_bytes()).collect(),
                    false => compile(format.regex().as_bytes())?,
                };
                match &numeric.defines {
                    Some(name) => self.capture(name, Some(format), &steps),
                    None => self.steps.extend(steps),
                }
            }
        }
        Ok(())
    }

    fn compile(&mut self, regex: &[u8]) -> Result<Vec<RegexStep>, Obstacle> {
        let steps = compile(regex)?;
        self.regex_steps += steps.len();
        within_limit(self.regex_steps).map(|()| steps)
    }

    fn captured(&self, name: &str) -> Option<usize> {
        self.captures.iter().rposition(|capture| capture.0 == name)
    }

    fn capture(&mut self, name: &'a str, format: Option<NumberFormat>, steps: &[RegexStep]) {
        let mark = 2 * self.captures.len();
        self.steps.extend([&[RegexStep::Mark(mark)], steps, &[RegexStep::Mark(mark + 1)]].concat());
        self.captures.push((name, format));
    }
}

/// Where the `]]` of a variable is, past the brackets of its regular expression.
fn variable_end(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0_usize);
    loop {
        match text.get(at..)? {
            [b']', b']', ..] if depth == 0 => return Some(at),
            [b'\\', ..] => at += 1,
            [b'[', ..] => depth += 1,
            [b']', ..] => depth = depth.checked_sub(1)?,
            _ => {}
        }
        at += 1;
    }
}

/// What stands between `[[` and `]]`.
fn variable(inside: &[u8], line: u32) -> Result<Part, Obstacle> {
    let whole = String::from_utf8_lossy(inside);
    if let Some(offset) = whole.strip_prefix("@LINE").filter(|offset| !offset.is_empty())
        && !offset
            .strip_prefix(['+', '-'])
            .is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return Err(Obstacle::Malformed(
            "without `#`, `@LINE` takes only `+N` or `-N`, and no spaces".into(),
        ));
    }
    if let Some(numeric) = whole.strip_prefix('#').or(whole.starts_with("@LINE").then_some(&whole)) {
        return Numeric::parse(numeric, line).map(Part::Numeric);
    }
    let name = whole.split(':').next().unwrap_or_default();
    if !is_name(name) {
        return Err(Obstacle::Malformed(format!("`{name}` is not a name for a variable")));
    }
    Ok(match inside.get(name.len() + 1..) {
        None => Part::Use(name.into()),
        Some([]) => Part::Define(name.into(), Vec::new()),
        Some(regex) => Part::Define(name.into(), validated(regex)?),
    })
}
