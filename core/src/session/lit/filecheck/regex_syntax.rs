//! Turns the text of a POSIX extended regular expression into [`Step`]s.

use super::Obstacle;
use super::regex::RegexStep;
use crate::limits;

/// POSIX's bound on the counts in `{2,5}`.
const LARGEST_COUNT: usize = 255;

pub(super) fn compile(mut text: &[u8]) -> Result<Vec<RegexStep>, Obstacle> {
    let steps = alternatives(&mut text, 0)?;
    if text.is_empty() { Ok(steps) } else { Err(malformed("a `)` without its `(`")) }
}

fn malformed(fault: &str) -> Obstacle {
    Obstacle::Malformed(format!("the regular expression has {fault}"))
}

fn eat(text: &mut &[u8], opening: &str) -> bool {
    text.strip_prefix(opening.as_bytes()).map(|rest| *text = rest).is_some()
}

/// `a|bc`
fn alternatives(text: &mut &[u8], depth: usize) -> Result<Vec<RegexStep>, Obstacle> {
    let (mut steps, mut exits) = (Vec::new(), Vec::new());
    loop {
        let (mut branch, before) = (Vec::new(), text.len());
        while !matches!(text, [] | [b'|' | b')', ..]) {
            let atom = atom(text, depth)?;
            branch.extend(repetition(text, atom)?);
            within_limit(steps.len() + branch.len())?;
        }
        if text.len() == before {
            return Err(malformed("an empty part"));
        } else if !eat(text, "|") {
            steps.extend(branch);
            break;
        }
        steps.push(RegexStep::Fork(1, branch.len() as isize + 2));
        steps.extend(branch);
        exits.push(steps.len());
        steps.push(RegexStep::Jump(0));
    }
    exits.into_iter().for_each(|exit| steps[exit] = RegexStep::Jump((steps.len() - exit) as isize));
    Ok(steps)
}

pub(super) fn within_limit(steps: usize) -> Result<(), Obstacle> {
    let refusal =
        || format!("the regular expression is larger than the limit of {} steps", limits::PATTERN_STEPS);
    if steps > limits::PATTERN_STEPS { Err(Obstacle::Unsupported(refusal())) } else { Ok(()) }
}

fn atom(text: &mut &[u8], depth: usize) -> Result<Vec<RegexStep>, Obstacle> {
    if at_repetition(text) {
        return Err(malformed("a repetition of nothing"));
    }
    let step = match *text.split_off_first().unwrap_or(&0) {
        b'(' if eat(text, ")") => return Ok(Vec::new()),
        b'(' if depth == limits::NESTING => {
            return Err(Obstacle::Unsupported(format!("this is nested deeper than the limit of {depth}")));
        }
        b'(' => {
            let inside = alternatives(text, depth + 1)?;
            return if eat(text, ")") { Ok(inside) } else { Err(malformed("a `(` without its `)`")) };
        }
        b'^' => RegexStep::LineStart,
        b'$' => RegexStep::LineEnd,
        b'.' => RegexStep::NoneOf([0; 2]),
        b'[' => bracket(text)?,
        b'\\' => match text.split_off_first() {
            Some(b'1'..=b'9') => {
                return Err(Obstacle::Unsupported("a numbered back-reference is not supported".into()));
            }
            Some(&byte) => RegexStep::Byte(byte),
            None => return Err(malformed("a backslash at its end")),
        },
        byte => RegexStep::Byte(byte),
    };
    Ok(vec![step])
}

fn at_repetition(text: &[u8]) -> bool {
    matches!(text, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..])
}

/// `atom` with the `*`, `+`, `?` or `{2,5}` after it, if there is one.
fn repetition(text: &mut &[u8], atom: Vec<RegexStep>) -> Result<Vec<RegexStep>, Obstacle> {
    if !at_repetition(text) {
        return Ok(atom);
    }
    let (least, most) = match text.split_off_first() {
        Some(b'*') => (0, None),
        Some(b'+') => (1, None),
        Some(b'?') => (0, Some(1)),
        _ => counts(text).ok_or_else(|| malformed("a bad count in braces"))?,
    };
    within_limit((atom.len() + 2) * most.unwrap_or(least + 1))?;
    let (mut steps, len) = (atom.repeat(least), atom.len() as isize);
    match most {
        Some(most) => steps.extend([&[RegexStep::Fork(1, len + 1)], &atom[..]].concat().repeat(most - least)),
        None => {
            steps.extend([&[RegexStep::Fork(1, len + 2)], &atom[..], &[RegexStep::Jump(-len - 1)]].concat())
        }
    }
    Ok(steps)
}

/// The `2}`, `2,}` or `2,5}` after a brace.
fn counts(text: &mut &[u8]) -> Option<(usize, Option<usize>)> {
    let inside = str::from_utf8(text.split_off(..memchr::memchr(b'}', text)?)?).ok()?;
    eat(text, "}");
    let count = |digits: &str| digits.parse().ok().filter(|&count| count <= LARGEST_COUNT);
    let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
    let least = count(least)?;
    Some((least, if most.is_empty() { None } else { Some(count(most).filter(|&most| most >= least)?) }))
}

/// The `^a-z[:digit:]]` after a bracket. A backslash has no special meaning in it.
fn bracket(text: &mut &[u8]) -> Result<RegexStep, Obstacle> {
    let (negated, mut members) = (eat(text, "^"), [false; 256]);
    loop {
        *text = match **text {
            [] => return Err(malformed("a `[` without its `]`")),
            [b'[', b'.' | b'=', ..] | [b'[', b':', b'<' | b'>', ..] => {
                return Err(Obstacle::Unsupported(
                    "collating elements and word boundaries are not supported".into(),
                ));
            }
            [b'[', b':', ref rest @ ..] => {
                let name = &rest[..memchr::memmem::find(rest, b":]").unwrap_or(0)];
                let class = class(name).ok_or_else(|| malformed("an unknown class of characters"))?;
                (0..=u8::MAX).filter(class).for_each(|byte| members[usize::from(byte)] = true);
                &rest[name.len() + 2..]
            }
            [first, b'-', last, ref rest @ ..] if last != b']' => {
                if first > last || matches!(rest, [b'-', next, ..] if *next != b']') {
                    return Err(malformed("a bad range of characters"));
                }
                members[usize::from(first)..=usize::from(last)].fill(true);
                rest
            }
            [byte, ref rest @ ..] => {
                members[usize::from(byte)] = true;
                rest
            }
        };
        if eat(text, "]") {
            let set = set_of(|byte| members[usize::from(byte)]);
            return Ok(if negated { RegexStep::NoneOf(set) } else { RegexStep::OneOf(set) });
        }
    }
}

fn class(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| matches!(byte, b' '..=b'~'),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}

fn set_of(is_member: impl Fn(u8) -> bool) -> [u128; 2] {
    let mut set = [0; 2];
    (0..=u8::MAX)
        .filter(|&byte| is_member(byte))
        .for_each(|byte| set[usize::from(byte >> 7)] |= 1 << (byte & 127));
    set
}
