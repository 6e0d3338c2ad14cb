use pinloft_store::{Id, Shard};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::notes::Note;

#[test]
fn an_id_packs_shard_type_and_local_id() {
    assert_eq!(Id::<Note>::new(Shard(3429), 7_075_733).raw(), 965_177_970_025_822_101);
}

#[test]
fn every_id_is_positive_and_survives_json_as_a_string() {
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..1000 {
        let (shard, local) =
            (Shard(random.random_range(0..32_768)), random.random_range(1..1 << 38));
        let id = Id::<Note>::new(shard, local);
        assert!(id.raw() > 0);
        assert_eq!((id.shard(), id.local(), id.cast()), (shard, local, Some(id)));
        let json = serde_json::to_string(&id).unwrap();
        assert_eq!(json, format!("\"{}\"", id.raw()));
        assert_eq!(serde_json::from_str::<Id<Note>>(&json).unwrap(), id);
    }
}

#[test]
fn shards_have_fixed_width_names() {
    assert_eq!(Shard(7).to_string(), "db00007");
}
