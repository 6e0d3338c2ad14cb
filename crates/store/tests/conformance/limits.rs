use std::time::Duration;

use pinloft_store::{Limits, MemoryLimits};

use crate::servers::{config, redis};

crate::on_both!(
    MemoryLimits::default(), redis(&config()).limits();
    attempts_past_the_limit_wait_however_many_other_keys_are_tried,
    a_window_that_has_ended_counts_from_nothing,
);

async fn attempts_past_the_limit_wait_however_many_other_keys_are_tried(limits: &dyn Limits) {
    let hour = Duration::from_hours(1);
    assert_eq!(limits.attempt("ada", 1, hour).await, Ok(()));
    limits.refund("ada").await;
    assert_eq!(limits.attempt("ada", 1, hour).await, Ok(()));
    for other in 0..1000 {
        assert_eq!(limits.attempt(&other.to_string(), 1, hour).await, Ok(()));
    }
    assert!(limits.attempt("ada", 1, hour).await.is_err_and(|wait| wait <= hour));
}

async fn a_window_that_has_ended_counts_from_nothing(limits: &dyn Limits) {
    for _ in 0..3 {
        assert_eq!(limits.attempt("ada", 1, Duration::ZERO).await, Ok(()));
    }
}
