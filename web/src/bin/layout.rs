//! The layout worker. It is apart from the engine's, so neither waits for the other.

use clonescope_web::{layout::lay_out, worker::serve};

fn main() {
    serve(|outline| lay_out(&outline));
}
