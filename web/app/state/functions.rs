//! The picked function, and where the panes open.

use super::State;
use super::align::Wish;
use clonescope::protocol::{FunctionChoice, Operation, Side};

impl State {
    pub fn clones_one_function(&self) -> bool {
        self.settings().operation.clones_one_function()
    }

    /// The symbol of the function that is cloned, or that the view is narrowed to.
    pub fn picked_function(&self) -> Option<&str> {
        match &self.settings().operation {
            Operation::CloneFunction { function, .. } | Operation::CloneBlock { function, .. } => {
                function.as_deref().or(self.answers.functions().first().map(|first| first.symbol.as_str()))
            }
            _ => self.settings().focus.as_deref(),
        }
    }

    /// The function to offer when the user switches to cloning one function.
    pub fn likeliest_function(&self) -> Option<String> {
        let main = self.answers.functions().iter().find(|function| function.is_main);
        self.picked_function().or(main.map(|main| main.symbol.as_str())).map(String::from)
    }

    pub(super) fn pick_function(&mut self, symbol: Option<String>) {
        let mut settings = self.settings().clone();
        match &mut settings.operation {
            Operation::CloneFunction { function, constants, .. } => {
                (*function, *constants) = (symbol, Vec::new())
            }
            Operation::CloneBlock { function, block } => (*function, *block) = (symbol, None),
            _ => settings.focus = symbol,
        }
        self.focus.folding = None;
        self.configure(settings);
    }

    /// The function that the outcome on screen is narrowed to.
    pub(super) fn focused_function(&self) -> Option<&FunctionChoice> {
        let symbol = self.answers.outcome.as_ref()?.focus.as_ref()?;
        self.answers.functions().iter().find(|function| function.symbol == *symbol)
    }

    /// Unfolds the function in which the outcome opens, and scrolls to the opening line.
    pub(super) fn show_opening(&mut self) {
        let opening = self.answers.outcome.as_ref().map(|outcome| outcome.opening).unwrap_or_default();
        for side in [Side::Result, Side::Input] {
            let Some(line) = opening[side as usize] else { continue };
            let mut bodies =
                self.answers.functions().iter().filter_map(|function| function.lines[side as usize].clone());
            let body = bodies.find(|lines| lines.contains(&line));
            self.focus.wishes.extend(body.map(|lines| Wish::show(side, lines.start..=lines.end - 1)));
            self.goto(side, line);
        }
    }
}
