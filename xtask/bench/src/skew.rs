//! Zipf's law: a few of everything get most of the attention, and the rest a long tail.

use rand::{
    distr::{Distribution, weighted::WeightedIndex},
    rngs::SmallRng,
};

pub struct Skew(WeightedIndex<f64>);

impl Skew {
    pub fn new(count: usize) -> Self {
        Self::flattened(count, 5)
    }

    /// As if the `head` most popular had been taken out.
    pub fn flattened(count: usize, head: usize) -> Self {
        let weights = (0..count).map(|rank| 1.0 / (rank + head) as f64);
        Self(WeightedIndex::new(weights).expect("there is something to choose from"))
    }

    /// A rank, of which 0 is the likeliest.
    pub fn pick(&self, random: &mut SmallRng) -> usize {
        self.0.sample(random)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_top_hundredth_gets_about_half_and_the_bottom_half_is_still_visited() {
        let (skew, mut random) = (Skew::new(100_000), SmallRng::seed_from_u64(1));
        let picks: Vec<_> = (0..10_000).map(|_| skew.pick(&mut random)).collect();
        assert!((5000..5700).contains(&picks.iter().filter(|&&rank| rank < 1000).count()));
        assert!((550..850).contains(&picks.iter().filter(|&&rank| rank >= 50_000).count()));
    }
}
