//! Where a long metadata line breaks. The page decides this, and not the browser, so that it knows each
//! line's height and can keep the two panes aligned.

/// How far the rest of a broken line is indented, as in editor.css.
const INDENT: u32 = 4;
/// A narrower pane would have a row for nearly every field.
const FEWEST_COLUMNS: u32 = 32;

/// The positions, in UTF-16 units, of the fields that begin a new row in a pane of this width.
pub fn breaks(line: &str, columns: u32) -> Vec<u32> {
    let columns = columns.max(FEWEST_COLUMNS);
    let mut breaks = Vec::new();
    if !line.starts_with('!') {
        return breaks;
    }
    let (mut position, mut room_ends) = (0, columns);
    let (kind, fields) = line.split_at(line.find('(').map_or(0, |bracket| bracket + 1));
    for field in [kind].into_iter().chain(fields.split_inclusive(", ")) {
        let length = field.encode_utf16().count() as u32;
        if position > 0 && position + length > room_ends {
            breaks.push(position);
            room_ends = position + columns - INDENT;
        }
        position += length;
    }
    breaks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_metadata_breaks_and_only_between_fields() {
        let line = r#"!7 = !DILocalVariable(name: "größe", scope: !4, file: !1, line: 2, type: !9)"#;
        assert_eq!(breaks(line, 40), [37, 67]);
        assert_eq!(breaks(line, 80), [0; 0]);
        assert_eq!(breaks(&line.replacen('!', "%", 1), 40), [0; 0]);
    }
}
