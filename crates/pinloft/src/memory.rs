//! Keeping an idle server small.

/// Left alone, glibc raises these thresholds to the largest block ever freed, and then keeps the
/// memory of every password hash and index commit.
pub fn give_back_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: `mallopt` takes no pointers, and sets its parameters under the allocator's lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}
