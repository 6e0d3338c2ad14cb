//! Comparing two collections of any size in fixed memory. One is added and the other taken away,
//! and a bucket that does not come back to zero holds a difference.

use xxhash_rust::xxh3::xxh3_64;

const BUCKETS: usize = 1 << 19;

pub struct Sieve {
    sums: Vec<u64>,
    uneven: usize,
}

fn place(item: [i64; 4]) -> (usize, u64) {
    let hash = xxh3_64(item.map(i64::to_le_bytes).as_flattened());
    // An odd weight, so that no multiple of it is zero.
    (usize::try_from(hash >> 40).unwrap_or(0) % BUCKETS, hash | 1)
}

impl Sieve {
    pub fn new() -> Self {
        Self { sums: vec![0; BUCKETS], uneven: 0 }
    }

    pub fn add(&mut self, item: [i64; 4], times: i64) {
        let (bucket, weight) = place(item);
        if let Some(sum) = self.sums.get_mut(bucket) {
            self.uneven -= usize::from(*sum != 0);
            *sum = sum.wrapping_add(weight.wrapping_mul(times.cast_unsigned()));
            self.uneven += usize::from(*sum != 0);
        }
    }

    pub fn is_even(&self) -> bool {
        self.uneven == 0
    }

    pub fn is_uneven_at(&self, item: [i64; 4]) -> bool {
        self.sums.get(place(item).0) != Some(&0)
    }
}
