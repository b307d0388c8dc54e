//! The allocator is mimalloc, which asks for huge pages. With the system's, page faults take a third
//! of a run.

use std::alloc::{GlobalAlloc, Layout};

use mimalloc::MiMalloc;

/// mimalloc sets half a megabyte aside for each class of middling sizes, and the kernel clears it
/// all. With only powers of two among them, a run on a megabyte touches a third less.
struct FewSizes;

#[global_allocator]
static ALLOCATOR: FewSizes = FewSizes;

fn rounded(size: usize) -> usize {
    if (8 << 10..128 << 10).contains(&size) { size.next_power_of_two() } else { size }
}

fn widened(layout: Layout) -> Layout {
    Layout::from_size_align(rounded(layout.size()), layout.align()).unwrap_or(layout)
}

// SAFETY: Each call goes to mimalloc, with a size that is no smaller and is the same for one block.
unsafe impl GlobalAlloc for FewSizes {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { MiMalloc.alloc(widened(layout)) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { MiMalloc.alloc_zeroed(widened(layout)) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, widened(layout)) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { MiMalloc.realloc(block, widened(layout), rounded(size)) }
    }
}
