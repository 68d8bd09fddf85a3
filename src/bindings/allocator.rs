//! Grows memory by a quarter at a time.
//!
//! Allocators ask for only the pages that they lack, but an engine may collect garbage each time that it grants some.
//! That made a first large call five times as slow as the next. Pages that are never used cost nothing.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::memory_size;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const PAGE_BYTES: usize = 1 << 16;
const MOST_SPARE_PAGES: usize = 1024;

pub struct Eager<A> {
    inner: A,
    /// The size of memory when it was last looked at.
    pages: AtomicUsize,
}

impl<A: GlobalAlloc> Eager<A> {
    pub const fn new(inner: A) -> Self {
        Self { inner, pages: AtomicUsize::new(0) }
    }

    fn after(&self, block: *mut u8) -> *mut u8 {
        if memory_size(0) != self.pages.load(Relaxed) {
            self.grow_ahead();
        }
        block
    }

    /// A block that is taken and given back stays with the inner allocator.
    #[cold]
    fn grow_ahead(&self) {
        let bytes = (memory_size(0) / 4).clamp(1, MOST_SPARE_PAGES) * PAGE_BYTES;
        let spare = Layout::array::<u8>(bytes).expect("it is at most 64 MB");
        // SAFETY: the layout is not empty, and the block is freed only if it was given, with that same layout.
        unsafe {
            let block = std::hint::black_box(self.inner.alloc(spare));
            if !block.is_null() {
                self.inner.dealloc(block, spare);
            }
        }
        self.pages.store(memory_size(0), Relaxed);
    }
}

// SAFETY: each call goes unchanged to the inner allocator, which has the same contract, and returns what that gave.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Eager<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.after(unsafe { self.inner.alloc(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.after(unsafe { self.inner.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { self.inner.dealloc(block, layout) }
    }
}
