//! Tells the user's own code from that of the system, the toolchain or a package. Debug info does not record
//! this, so the path of the file decides.

use super::{Context, Key, MdId};

const LIBRARY_ROOTS: [&str; 7] = [
    "/usr/include/",
    "/usr/lib",
    "/usr/local/include/",
    "/rustc/",
    "/rust/deps/",
    "/nix/store/",
    "/opt/homebrew/",
];

const LIBRARY_FOLDERS: [&str; 11] = [
    "/include/c++/",
    "/lib/clang/",
    "/lib/gcc/",
    "/sysroot/",
    ".sdk/",
    "/Microsoft Visual Studio/",
    "/Windows Kits/",
    "/.cargo/registry/",
    "/lib/rustlib/",
    "/lib/zig/",
    "<compiler-generated>",
];

impl Context {
    /// Whether the `file:` of a node is the user's own, that is, not known to be a library's.
    pub(crate) fn is_own(&self, node: MdId) -> bool {
        let Some(file) = self.meta.child(node, Key::File) else { return true };
        let [directory, name] =
            [Key::Directory, Key::Filename].map(|key| self.syms.text(self.meta.string(file, key)));
        let path = if name.starts_with('/') { name.into() } else { format!("{directory}/{name}") }
            .replace('\\', "/");
        !LIBRARY_ROOTS.iter().any(|root| path.starts_with(root))
            && !LIBRARY_FOLDERS.iter().any(|folder| path.contains(folder))
    }
}
