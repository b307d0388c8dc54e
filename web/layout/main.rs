//! The layout's worker. It is separate from the engine's, so that neither waits for the other.

fn main() {
    clonescope_web::worker::serve(|outline| clonescope_web::layout::lay_out(&outline));
}
