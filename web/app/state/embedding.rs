//! Embedding the playground in another page, where it shows only some panels. Its address then has
//! `?embed=input,graph`.

use super::{Panel, State};

const QUERY: &str = "?embed";
const NAMES: [(Panel, &str); 6] = [
    (Panel::Lesson, "lesson"),
    (Panel::Source, "source"),
    (Panel::Input, "input"),
    (Panel::Result, "result"),
    (Panel::Figure, "graph"),
    (Panel::Details, "details"),
];
/// What is embedded unless others are chosen.
pub const USUAL_PANELS: [Panel; 3] = [Panel::Input, Panel::Result, Panel::Figure];

/// Splits a page's address into that of the whole playground, and the panels if it is embedded.
pub fn read(page: &str) -> (&str, Option<Vec<Panel>>) {
    let Some((whole, list)) = page.split_once(QUERY) else { return (page, None) };
    let words: Vec<&str> = list.split(|letter: char| !letter.is_ascii_lowercase()).collect();
    let named = NAMES.into_iter().filter(|(_, name)| words.contains(name));
    let panels: Vec<Panel> = named.map(|(panel, _)| panel).collect();
    (whole, Some(if panels.is_empty() { USUAL_PANELS.into() } else { panels }))
}

/// The link that shows only these panels of the same view.
pub fn address(link: &str, panels: &[Panel]) -> String {
    let names: Vec<_> =
        NAMES.into_iter().filter(|(panel, _)| panels.contains(panel)).map(|(_, name)| name).collect();
    let (page, fragment) = link.split_once('#').unwrap_or((link, ""));
    format!("{}{QUERY}={}#{fragment}", page.split('?').next().unwrap_or(page), names.join(","))
}

impl State {
    pub fn is_embedded(&self) -> bool {
        self.framed_panels.is_some()
    }

    /// An embedded view has only the panels that were chosen for it.
    pub fn offers(&self, panel: Panel) -> bool {
        self.framed_panels.as_ref().is_none_or(|panels| panels.contains(&panel))
    }

    /// Those that Share would embed.
    pub fn panels_to_embed(&self) -> Vec<Panel> {
        self.arrangement.to_embed.clone().unwrap_or(USUAL_PANELS.into())
    }
}
