//! The engine's worker. The module stays here, and the page asks for what is on screen.

use clonescope::run::Session;

fn main() {
    let mut session = Session::default();
    clonescope_web::worker::serve(move |request| session.answer(request));
}
