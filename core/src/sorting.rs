//! Stable sorts in few bytes. Those of the standard library add 5 to 10 KB of WebAssembly at each
//! call, so clippy.toml forbids them.

pub(crate) use tiny_sort::stable::sort;

/// Most of these lists are short and already in order.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if !items.is_sorted_by_key(&key) {
        tiny_sort::stable::sort_by_key(items, key);
    }
}
