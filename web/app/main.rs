//! The playground: a Yew app that draws what the engine's worker reports.
//!
//! `state` is pure, `effects` does what it asks of the browser, and `view` only reads it.

mod app;
mod bridge;
mod effects;
mod state;
mod view;

fn main() {
    console_error_panic_hook::set_once();
    yew::Renderer::<app::App>::new().render();
}
