//! Lays out the diff as two texts side by side: which lines belong together, and which are marked. Lines are
//! matched by what they define, so numbers, comments and spacing make no difference.

use std::ops::Range;

use foldhash::HashMap;

use crate::analysis::diff::{Basis, Diff, Entity, Fate, Item, SIDES, Side, Site};
use crate::analysis::matching::content;
use crate::analysis::matching::sequence::{align, fill_gaps, longest_rising};
use crate::format::text::{Lines, Span};
use crate::hashing::hash;
use crate::ir::{GlobalId, InstId, MdId};
use crate::present::data::{Aligned, Mark};

/// Where the lines of both texts start. Its callers count lines from 1.
pub(crate) struct Layout {
    lines: [Lines; 2],
    /// For texts that are part of a file, the number of lines above each, which is added to line numbers.
    lines_above: [u32; 2],
}

impl Layout {
    pub(crate) fn new(texts: [&[u8]; 2]) -> Self {
        Self { lines: texts.map(Lines::new), lines_above: [0; 2] }
    }

    /// Of two stretches of one file, with that file's line numbers.
    pub(crate) fn within(texts: [&[u8]; 2], lines_above: [u32; 2]) -> Self {
        Self { lines_above, ..Self::new(texts) }
    }

    pub(crate) fn lines(&self, side: Side) -> &Lines {
        &self.lines[side as usize]
    }

    /// The line that defines an item.
    pub(crate) fn line(&self, diff: &Diff, item: Item) -> Option<u32> {
        Some(self.line_at(item.side, diff.version(item.side).span(item.entity)?.start))
    }

    /// The line of an instruction, and for one of the result that of its origin too.
    pub(crate) fn site_lines(&self, diff: &Diff, Site { side, function, inst }: Site) -> [Option<u32>; 2] {
        let line = |side, function, inst| {
            Some(self.line_at(side, diff.version(side).source_map().insts[function][inst]))
        };
        let origin = || line(Side::Input, diff.globals.origin(function)?, diff.inst_origin(function, inst)?);
        match side {
            Side::Input => [line(side, function, inst), None],
            Side::Result => [origin(), line(side, function, inst)],
        }
    }

    fn line_at(&self, side: Side, offset: u32) -> u32 {
        self.lines(side).line_of(offset) as u32 + 1 + self.lines_above[side as usize]
    }

    /// All the lines of an item.
    pub(crate) fn extent(&self, diff: &Diff, item: Item) -> Option<Range<u32>> {
        let Span { start, end } = diff.version(item.side).span(item.entity)?;
        Some(self.line_at(item.side, start)..self.line_at(item.side, end - 1) + 1)
    }

    /// Each line that starts a function's definition or an instruction, of those that are wanted.
    pub(crate) fn code_lines<'a>(
        &'a self,
        diff: &'a Diff,
        side: Side,
        is_wanted: &'a dyn Fn(Range<u32>) -> bool,
    ) -> impl Iterator<Item = (u32, GlobalId, Option<InstId>)> {
        let version = diff.version(side);
        let lines_of = move |&function: &GlobalId| {
            let body = version.ctx.globals[function].body()?;
            let extent = self
                .extent(diff, Entity::Global(function).on(side))
                .filter(|lines| is_wanted(lines.clone()))?;
            let offsets = &version.source_map().insts[function];
            let insts =
                body.walk().map(move |inst| (self.line_at(side, offsets[inst]), function, Some(inst)));
            Some(std::iter::once((extent.start, function, None)).chain(insts))
        };
        version
            .module
            .functions
            .iter()
            .filter_map(lines_of)
            .flatten()
            .filter(|&(line, ..)| is_wanted(line..line + 1))
    }

    /// The numbered node that a line defines.
    pub(crate) fn node_at(&self, diff: &Diff, side: Side, line: u32) -> Option<MdId> {
        let (nodes, bytes) = (diff.version(side).source_map().nodes(), self.bytes(side, line)?);
        let mut later = nodes[nodes.partition_point(|source| source.span.end <= bytes.start)..].iter();
        later
            .find(|source| source.number.is_some())
            .filter(|source| source.span.start < bytes.end)
            .map(|source| source.node)
    }

    fn bytes(&self, side: Side, line: u32) -> Option<Range<u32>> {
        let lines = self.lines(side);
        let line = (line as usize).checked_sub(1).filter(|&line| line < lines.count())?;
        Some(lines.start(line)..if line + 1 < lines.count() { lines.start(line + 1) } else { u32::MAX })
    }

    /// What a line defines; for an instruction its location, or else its function.
    pub(crate) fn item_at(&self, diff: &Diff, side: Side, line: u32) -> Option<Item> {
        let (version, bytes) = (diff.version(side), self.bytes(side, line)?);
        let is_here = |span: Span| span.start < bytes.end && bytes.start < span.end;
        let root = || version.roots().find(|&root| version.span(root).is_some_and(is_here));
        let entity = self.node_at(diff, side, line).map(Entity::Node).or_else(root)?;
        let Entity::Global(function) = entity else { return Some(entity.on(side)) };
        let location = version.ctx.globals[function].body().and_then(|body| {
            let inst =
                body.walk().find(|&inst| bytes.contains(&version.source_map().insts[function][inst]))?;
            body.insts[inst].location.as_node()
        });
        Some(location.map_or(entity, Entity::Node).on(side))
    }

    /// The [`Mark`]s of each side's lines, and the runs of lines that correspond.
    pub(crate) fn compare(&self, diff: &Diff, texts: [&[u8]; 2]) -> ([Vec<u8>; 2], Vec<Aligned>) {
        let pane = |lines| Pane { lines, last: 0, marks: vec![Mark::None as u8; Lines::count(lines)] };
        let mut sheet = Sheet { diff, panes: self.lines.each_ref().map(pane), pairs: Vec::new() };
        sheet.roots();
        sheet.nodes();
        let marks = sheet.panes.map(|pane| pane.marks);

        // The other lines, such as labels, types and attributes, are matched by their text.
        let code = |side: Side, line: usize| {
            let (text, start) = (texts[side as usize], self.lines(side).start(line));
            let code = text[Span::rest_of_line(text, start).range()]
                .split(|&byte| byte == b';')
                .next()?
                .trim_ascii();
            (marks[side as usize][line] == Mark::None as u8 && !code.starts_with(b"!")).then_some(code)
        };
        let whole = |side, line| code(side, line).map(hash);
        let opening = |side, line| {
            let word = code(side, line)?.split(u8::is_ascii_whitespace).next()?;
            Some(hash(if word.ends_with(b":") { b":" } else { word }))
        };
        let anchors = longest_rising(sheet.pairs);
        let [before, after] = self.lines.each_ref().map(|lines| 0..lines.count());
        let pairs =
            fill_gaps(before, after, anchors, |before, after| align(before, after, &[&whole, &opening]));
        let runs = pairs.chunk_by(|one, next| (one.0 + 1, one.1 + 1) == *next);
        let run = |run: &[(usize, usize)]| Aligned {
            input: run[0].0 as u32 + 1,
            result: run[0].1 as u32 + 1,
            lines: run.len() as u32,
        };
        (marks, runs.map(run).collect())
    }
}

struct Pane<'a> {
    lines: &'a Lines,
    /// The line found last. The next is usually this one or near it.
    last: usize,
    marks: Vec<u8>,
}

impl Pane<'_> {
    fn line(&mut self, offset: u32) -> usize {
        let holds = |&line: &usize| {
            line + 1 < self.lines.count()
                && (self.lines.start(line)..self.lines.start(line + 1)).contains(&offset)
        };
        self.last = [0, 1, 2, 3, -1, -2, -3]
            .map(|step| self.last.saturating_add_signed(step))
            .into_iter()
            .find(holds)
            .unwrap_or_else(|| self.lines.line_of(offset));
        self.last
    }

    fn mark(&mut self, bytes: Range<u32>, mark: Mark) {
        if mark != Mark::None {
            let lines = self.line(bytes.start)..=self.line(bytes.end.saturating_sub(1).max(bytes.start));
            self.marks[lines].fill(mark as u8);
        }
    }
}

struct Sheet<'a> {
    diff: &'a Diff,
    panes: [Pane<'a>; 2],
    /// The lines of partners, in no order.
    pairs: Vec<(usize, usize)>,
}

impl Sheet<'_> {
    fn pair(&mut self, offsets: [u32; 2], mark: Mark) {
        let [before, after] = SIDES.map(|side| {
            let (pane, offset) = (&mut self.panes[side as usize], offsets[side as usize]);
            pane.mark(offset..offset, mark);
            pane.line(offset)
        });
        self.pairs.push((before, after));
    }

    fn roots(&mut self) {
        let diff = self.diff;
        let changed: HashMap<Item, bool> =
            diff.roots.iter().map(|change| (change.root, change.renamed || change.holds_others)).collect();
        for side in SIDES {
            for root in diff.version(side).roots().map(|root| root.on(side)) {
                let Some(span) = diff.version(side).span(root.entity) else { continue };
                let origin = diff.partner(root).filter(|_| side == Side::Result);
                match (diff.fate(root), origin.and_then(|origin| diff.before.span(origin))) {
                    (None, Some(old)) => {
                        let is_changed = changed.get(&root) == Some(&true);
                        self.pair(
                            [old.start, span.start],
                            if is_changed { Mark::Changed } else { Mark::None },
                        );
                        if let (Some(Entity::Global(origin)), Entity::Global(function)) =
                            (origin, root.entity)
                        {
                            self.instructions(origin, function);
                        }
                    }
                    (fate, _) => self.panes[side as usize].mark(span.start..span.end, mark(fate)),
                }
            }
        }
    }

    fn instructions(&mut self, origin: GlobalId, function: GlobalId) {
        let diff = self.diff;
        let (old, new) = (&diff.before.source_map().insts[origin], &diff.after.source_map().insts[function]);
        let code = diff.code[function].as_ref();
        for inst in diff.after.ctx.globals[function].body().into_iter().flat_map(|body| body.walk()) {
            match diff.inst_origin(function, inst) {
                Some(origin) if code.is_some_and(|code| code.changed.contains(inst)) => {
                    self.pair([old[origin], new[inst]], Mark::Changed);
                }
                Some(origin) => self.pair([old[origin], new[inst]], Mark::None),
                None => self.panes[1]
                    .mark(new[inst]..new[inst], if code.is_some() { Mark::Added } else { Mark::Copied }),
            }
        }
        let body = diff.before.ctx.globals[origin].body().filter(|_| diff.basis == Basis::Structure);
        for inst in body.into_iter().flat_map(|body| body.walk()) {
            if code.is_none_or(|code| code.insts.image(inst).is_none()) {
                self.panes[0].mark(old[inst]..old[inst], Mark::Removed);
            }
        }
    }

    fn nodes(&mut self) {
        let diff = self.diff;
        for side in SIDES {
            let version = diff.version(side);
            for source in version
                .source_map()
                .nodes()
                .iter()
                .filter(|source| !content::is_value(&version.ctx, source.node))
            {
                let (item, span) = (Entity::Node(source.node).on(side), source.span);
                let fate = diff.fate(item);
                let mark = match fate {
                    None if source.number.is_some() && !version.reaches(source.node) => Mark::Unreachable,
                    Some(Fate::Copied | Fate::Duplicated) if side == Side::Input => Mark::None,
                    _ => mark(fate),
                };
                self.panes[side as usize].mark(span.start..span.end, mark);
                // A duplicate can be aligned with its origin, but a legitimate copy is shown as an addition.
                if side == Side::Result
                    && (fate == Some(Fate::Duplicated) || !diff.nodes.is_extra(source.node))
                    && let Some(origin) = diff
                        .nodes
                        .origin(source.node)
                        .and_then(|origin| diff.before.source_map().node(origin))
                    && origin.number.is_some() == source.number.is_some()
                {
                    self.pair([origin.span.start, span.start], Mark::None);
                }
            }
        }
    }
}

fn mark(fate: Option<Fate>) -> Mark {
    match fate {
        None | Some(Fate::Shared) => Mark::None,
        Some(Fate::Copied) => Mark::Copied,
        Some(Fate::Changed) => Mark::Changed,
        Some(Fate::Added) => Mark::Added,
        Some(Fate::Removed) => Mark::Removed,
        Some(Fate::Duplicated) => Mark::Duplicated,
    }
}
