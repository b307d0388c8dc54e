//! The verifier and `clonescope check`.

use crate::support::{clonescope, files, transcript};

#[test]
fn the_examples_are_clean() {
    for (path, text) in files("examples") {
        assert_eq!(transcript(&clonescope(&["check", "-"], text)), "[status 0]\n", "{}", path.display());
    }
}
