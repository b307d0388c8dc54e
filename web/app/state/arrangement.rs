//! How much room each panel has. It stays when another document opens, and neither links nor drafts hold it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Lesson,
    Source,
    Input,
    Result,
    /// The graph, or the table that takes its place.
    Figure,
    Details,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Room {
    Hidden,
    Collapsed,
    Normal,
    Enlarged,
}

#[derive(Default)]
pub struct Arrangement {
    collapsed: Vec<Panel>,
    pub enlarged: Option<Panel>,
    /// Long metadata lines are broken between their fields.
    pub wraps: bool,
    /// The panels that the user has chosen for an embedded view.
    pub to_embed: Option<Vec<Panel>>,
}

impl Arrangement {
    pub fn room(&self, panel: Panel) -> Room {
        match self.enlarged {
            Some(enlarged) if enlarged == panel => Room::Enlarged,
            // The details stay beside a figure, since they say what is selected in it.
            Some(enlarged) if (enlarged, panel) != (Panel::Figure, Panel::Details) => Room::Hidden,
            _ if self.collapsed.contains(&panel) => Room::Collapsed,
            _ => Room::Normal,
        }
    }

    pub fn give(&mut self, panel: Panel, room: Room) {
        self.collapsed.retain(|&other| other != panel);
        self.enlarged.take_if(|enlarged| *enlarged == panel);
        match room {
            Room::Hidden | Room::Collapsed => self.collapsed.push(panel),
            Room::Normal => {}
            Room::Enlarged => self.enlarged = Some(panel),
        }
    }
}
