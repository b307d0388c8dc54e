//! The table of variables, for the page, for a terminal and as JSON.

pub(crate) mod json;
mod terminal;
mod words;

pub(crate) use words::{coverage_line, line_list};

use foldhash::HashMap;

use super::data::{
    Availability, CallSite, Coverage, HistoryStep, Prose, Tone, ValueState, VariableQuery, VariableRow,
    VariableTable, Verdict, counted, marked_up, prose,
};
use super::names;
use super::source_names::{self, Length};
use super::wording::{code, text};
use crate::analysis::diff::{Diff, Entity, SIDES};
use crate::analysis::variables::{
    Histories, PassChange, Presence, SourcePlace, VariableHistory, instance_keys,
};
use crate::hashing::IndexSet;
use crate::ir::{Context, MdId};
use crate::limits;
use crate::strings::missing;

/// The most rows and the most functions that go to the page.
const ROWS: usize = 200;
const FUNCTIONS: usize = 1000;

/// What the table describes: one module, a pair or a log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compared {
    Module,
    Pair,
    Log,
}

/// The variables that a query asks for, in the order of their functions.
pub(crate) struct Listing<'a> {
    histories: &'a Histories,
    of: Compared,
    query: &'a VariableQuery,
    rows: Vec<&'a VariableHistory>,
}

impl<'a> Listing<'a> {
    pub fn new(histories: &'a Histories, of: Compared, query: &'a VariableQuery) -> Self {
        Self { histories, of, query, rows: histories.all().filter(|row| answers(query, row)).collect() }
    }

    /// An error message, if a name in the query does not occur at all.
    pub fn check_names(&self) -> Result<(), String> {
        let VariableQuery { function, variable, .. } = self.query;
        if !self.rows.is_empty() {
            return Ok(());
        }
        let of_function = VariableQuery { function: function.clone(), ..VariableQuery::default() };
        let rows = Listing::new(self.histories, self.of, &of_function).rows;
        match (function, variable) {
            (Some(name), _) if rows.is_empty() => {
                let known: IndexSet<&str> = self.histories.all().flat_map(functions).collect();
                Err(missing("function with variables", name, known, "there is"))
            }
            (_, Some(name)) => {
                Err(missing("variable", name, rows.iter().map(|row| &row.declaration.name), "there is"))
            }
            _ => Ok(()),
        }
    }

    /// `diff` is that of the current run, whose nodes the rows can select.
    pub fn table(mut self, diff: Option<&Diff>) -> VariableTable {
        let (verdict, (before, after)) = (self.verdict(), self.coverage());
        let functions: IndexSet<&str> = self.histories.all().map(|row| &*row.symbol).collect();
        self.rows.sort_by_key(|row| (!row.declaration.is_own, !row.has_loss()));
        let mut nodes = HashMap::default();
        let mut node = |row: &'a VariableHistory| {
            let diff = diff?;
            SIDES.into_iter().rev().find_map(|side| {
                let keys = nodes
                    .entry((side as u8, &row.symbol))
                    .or_insert_with(|| instance_keys(diff.version(side), &row.symbol));
                Some(names::key(diff, Entity::Node(*keys.get(&row.key)?).on(side)))
            })
        };
        VariableTable {
            verdict,
            variables: self
                .rows
                .iter()
                .take(ROWS)
                .map(|row| VariableRow { node: node(row), ..self.row(row) })
                .collect(),
            unlisted: self.rows.len().saturating_sub(ROWS) as u32,
            before,
            after,
            unlisted_functions: functions.len().saturating_sub(FUNCTIONS) as u32,
            functions: functions.into_iter().take(FUNCTIONS).map(String::from).collect(),
        }
    }

    fn row(&self, row: &VariableHistory) -> VariableRow {
        let (declaration, place) = (&row.declaration, &row.declaration.place);
        let site = |call: &SourcePlace| CallSite {
            function: call.title.to_string(),
            file: call.file.to_string(),
            line: call.line,
            column: call.column,
        };
        let step = |step: &PassChange| HistoryStep {
            index: step.blame.index,
            pass: words::pass_name(step).into(),
            availability: Availability { summary: words::step_summary(step), ..availability(&step.presence) },
            is_loss: step.taken.is_loss(),
            lost_lines: step.taken.lines.clone(),
            deleted: step.deleted.iter().map(|inst| words::without_attachments(inst).into()).collect(),
            sentence: Prose::new(),
        };
        let history = self.history(row).map(|(each, sentence)| HistoryStep { sentence, ..step(each) });
        VariableRow {
            name: declaration.name.to_string(),
            function: place.title.to_string(),
            symbol: row.symbol.to_string(),
            inlined_at: calls(row).map(site).collect(),
            file: place.file.to_string(),
            line: place.line,
            is_argument: declaration.is_argument,
            is_own: declaration.is_own,
            node: None,
            before: self.before(row).map(availability),
            after: row.now.as_deref().map(availability),
            history: history.collect(),
            remark: words::remark(row, self.of),
        }
    }

    /// The steps of a variable's history. Only a log has any.
    fn history<'r>(
        &self,
        row: &'r VariableHistory,
    ) -> impl Iterator<Item = (&'r PassChange, Prose)> + use<'r> {
        words::sentences(row).take(if self.of == Compared::Log { usize::MAX } else { 0 })
    }

    fn before<'r>(&self, row: &'r VariableHistory) -> Option<&'r Presence> {
        let is_known = |first: &PassChange| {
            self.of == Compared::Log || (self.of == Compared::Pair && first.blame.index.is_none())
        };
        row.steps.first().filter(|first| is_known(first)).map(|first| &*first.presence)
    }

    fn coverage(&self) -> (Option<Coverage>, Coverage) {
        let [before, after] = self.histories.coverage(|row| answers(self.query, row));
        ((self.of != Compared::Module).then_some(before), after)
    }

    fn verdict(&self) -> Verdict {
        let count = |is_so: fn(&VariableHistory) -> bool| self.rows.iter().filter(|row| is_so(row)).count();
        let lacking = count(|row| row.now.as_ref().is_none_or(|now| now.state != ValueState::All));
        let losing = self.rows.iter().filter(|row| row.has_loss()).min_by_key(|row| !row.declaration.is_own);
        let verdict = |tone, headline: String, detail| Verdict { tone, headline, detail };
        let they = |count: usize, one, many| {
            format!("{} {}", counted(count, "variable"), if count == 1 { one } else { many })
        };
        match losing {
            _ if self.histories.all().next().is_none() => verdict(
                Tone::Neutral,
                "There are no local variables.".into(),
                marked_up("A module describes them only if it was compiled with `-g`."),
            ),
            _ if self.rows.is_empty() => verdict(Tone::Neutral, "No variable matches.".into(), Prose::new()),
            Some(row) => {
                let first = words::sentences(row)
                    .find(|(step, _)| step.taken.is_loss())
                    .map(|(_, sentence)| sentence);
                let function = code(&*row.declaration.place.title);
                let detail =
                    prose("{} in {}: {}", [code(words::name(row)), function, first.unwrap_or_default()]);
                verdict(
                    Tone::Neutral,
                    format!("{} a value.", they(count(VariableHistory::has_loss), "loses", "lose")),
                    detail,
                )
            }
            None => {
                let lack =
                    (lacking > 0).then(|| format!("{} a value somewhere.", they(lacking, "lacks", "lack")));
                let headline = match (self.of, lack.clone()) {
                    (Compared::Module, Some(lack)) => return verdict(Tone::Neutral, lack, Prose::new()),
                    (Compared::Module, None) => "Every variable has its value at every line.",
                    (Compared::Pair, _) => "No variable loses a value at a line that still has code.",
                    (Compared::Log, _) => {
                        "As far as the log shows, no variable loses a value at a line that still has code."
                    }
                };
                let tone =
                    if lack.is_none() && self.of != Compared::Log { Tone::Good } else { Tone::Neutral };
                verdict(tone, headline.into(), lack.map(text).unwrap_or_default())
            }
        }
    }
}

/// `std::vector<…>::push_back`
pub(crate) fn function_title(ctx: &Context, subprogram: MdId) -> String {
    names::shortened(&source_names::qualified(ctx, subprogram, Length::Folded))
}

fn answers(query: &VariableQuery, row: &VariableHistory) -> bool {
    let search = query.search.trim().to_lowercase();
    let names = [&row.declaration.name, &row.declaration.place.title, &row.symbol];
    let mut names = names.into_iter().chain(row.steps.iter().map(|step| &step.blame.pass));
    query.variable.as_deref().is_none_or(|name| *row.declaration.name == *name)
        && query
            .function
            .as_deref()
            .is_none_or(|name| functions(row).any(|function| is_named(function, name)))
        && (search.is_empty() || names.any(|name| name.to_lowercase().contains(&search)))
}

fn availability(presence: &Presence) -> Availability {
    Availability { state: presence.state, summary: words::summary(presence), lines: presence.lines.clone() }
}

/// The calls through which it was inlined, the innermost first.
fn calls(row: &VariableHistory) -> impl Iterator<Item = &SourcePlace> {
    std::iter::successors(row.declaration.place.inlined_at.as_deref(), |call| call.inlined_at.as_deref())
        .take(limits::INLINED_CALLS)
}

/// The symbol that holds it, the function that declares it, and those that it was inlined into.
fn functions(row: &VariableHistory) -> impl Iterator<Item = &str> {
    let places = std::iter::once(&row.declaration.place).chain(calls(row));
    places.flat_map(|place| [&*place.function, &place.title]).chain([&*row.symbol])
}

/// Template arguments can be left out.
fn is_named(function: &str, name: &str) -> bool {
    function.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('<'))
}
