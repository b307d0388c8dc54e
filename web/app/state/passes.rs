//! The passes of the open log: which are listed, and opening one as a comparison of its own.

use super::document::Document;
use super::{State, Tab};
use clonescope::protocol::{LoggedPass, Operation, PassEffect, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PassFilter {
    /// All but those that are known to have left debug info alone.
    #[default]
    Changes,
    Damage,
    All,
}

impl State {
    /// The indices of the passes that the search and the filter accept. The filter never hides the chosen
    /// one.
    pub fn listed_passes(&self) -> Vec<u32> {
        let (search, filter) = &self.focus.pass_search;
        let search = search.trim().to_lowercase();
        let is_listed = |pass: &LoggedPass, index| {
            let is_accepted = match filter {
                PassFilter::Changes => pass.effect != PassEffect::None || pass.follows_gap,
                PassFilter::Damage => pass.effect == PassEffect::Damaged,
                PassFilter::All => true,
            };
            let mut names = [&pass.name, &pass.unit].into_iter().chain(&pass.lost_variables);
            (is_accepted || Some(index) == self.chosen_pass())
                && (search.is_empty() || names.any(|name| name.to_lowercase().contains(&search)))
        };
        self.timeline()
            .passes
            .iter()
            .zip(0..)
            .filter(|&(pass, index)| is_listed(pass, index))
            .map(|(_, index)| index)
            .collect()
    }

    /// A comparison of the modules before and after the pass on screen, which needs no log.
    pub(super) fn pass_as_document(&self) -> Option<Document> {
        let pass = self.timeline().passes.get(self.chosen_pass()? as usize)?;
        let texts = self.answers.printed.each_ref().map(|text| text.as_deref().filter(|_| self.is_current()));
        let mut document = Document::default();
        for (side, when) in [(Side::Input, "before"), (Side::Result, "after")] {
            document.set_text(side, &String::from_utf8_lossy(texts[side as usize]?));
            document.origins[side as usize].name = format!("{when}-{}.ll", pass.name);
        }
        document.settings = self.with_operation(Operation::Compare);
        document.viewpoint = self.document.viewpoint.clone();
        document.viewpoint.tab = Tab::Why;
        Some(document)
    }
}
