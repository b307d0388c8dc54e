//! The engine's worker. The module stays here, and the page asks for what is on screen.

use clonescope::run::Session;
use clonescope_web::worker::serve;

fn main() {
    let mut session = Session::default();
    serve(move |request| session.answer(request));
}
