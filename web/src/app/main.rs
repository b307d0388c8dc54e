//! The playground: a Yew app that draws what the engine's worker reports.

mod address;
mod align;
mod app;
mod bridge;
mod command;
mod crash;
mod details;
mod drawing;
mod editors;
mod glossary;
mod json;
mod language;
mod lesson;
mod line;
mod snippets;
mod source;
mod state;
mod view;

fn main() {
    console_error_panic_hook::set_once();
    yew::Renderer::<app::App>::new().render();
    bridge::keep_offline();
}
