//! Consistent hashing, by highest random weight: a node that joins or leaves moves only its share.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The index of the node that holds `key`. Every process, of every version, must agree on it.
pub fn choose<'a>(nodes: impl IntoIterator<Item = &'a str>, key: &[u8]) -> usize {
    let seed = xxh3_64(key);
    let weighted = nodes.into_iter().map(|node| xxh3_64_with_seed(node.as_bytes(), seed)).zip(0..);
    weighted.max().map_or(0, |(_, index)| index)
}

#[cfg(test)]
mod tests {
    use super::choose;

    #[test]
    fn a_new_node_takes_an_even_share_and_nothing_else_moves() {
        let nodes = ["a:11211", "b:11211", "c:11211", "d:11211"];
        let mut shares = [0; 4];
        for key in (0..20_000_u32).map(u32::to_le_bytes) {
            let (before, after) = (choose(nodes[..3].to_vec(), &key), choose(nodes, &key));
            assert!(after == before || after == 3);
            shares[after] += 1;
        }
        assert!(shares.iter().all(|share| (4700..5300).contains(share)), "{shares:?}");
    }
}
