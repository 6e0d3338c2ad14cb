//! What is known of the order of a board's pins. Where a merge or a restore puts pins among the
//! others is left open, so the order is a set of runs, each of which the board must keep.

#[derive(Clone)]
pub struct Order(Vec<Vec<usize>>);

impl Default for Order {
    fn default() -> Self {
        Self(vec![Vec::new()])
    }
}

impl Order {
    /// Right after another pin, or first.
    pub fn place(&mut self, pin: usize, after: Option<usize>) {
        self.remove(pin);
        for run in &mut self.0 {
            let behind = |after| run.iter().position(|&other| other == after).map(|at| at + 1);
            if let Some(at) = after.map_or(Some(0), behind) {
                run.insert(at, pin);
            }
        }
    }

    pub fn place_anywhere(&mut self, pin: usize) {
        self.0.push(vec![pin]);
    }

    pub fn remove(&mut self, pin: usize) {
        self.0.iter_mut().for_each(|run| run.retain(|&other| other != pin));
    }

    pub fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn allows(&self, shown: &[usize]) -> bool {
        let place = |pin: &usize| shown.iter().position(|other| other == pin);
        self.0.iter().all(|run| run.iter().filter_map(place).is_sorted())
    }
}
