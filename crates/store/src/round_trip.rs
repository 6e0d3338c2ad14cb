//! Counting the waits for a fleet's servers: all of them, and those that follow one another.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use metrics::counter;

/// The most trips so far of which each began after the one before had ended. While a process
/// serves one request at a time, this grows by the round trips that the request makes in sequence.
static LONGEST_CHAIN: AtomicU64 = AtomicU64::new(0);

pub async fn counted<T>(server: &'static str, trip: impl Future<Output = T>) -> T {
    let (answer, added) = chained(&LONGEST_CHAIN, trip).await;
    counter!("pinloft_round_trips_total", "server" => server).increment(1);
    counter!("pinloft_round_trips_in_sequence_total").increment(added);
    answer
}

/// Also gives how much longer the trip made the longest chain.
async fn chained<T>(longest: &AtomicU64, trip: impl Future<Output = T>) -> (T, u64) {
    let place = longest.load(Relaxed) + 1;
    let answer = trip.await;
    (answer, place.saturating_sub(longest.fetch_max(place, Relaxed)))
}

#[cfg(test)]
mod tests {
    use tokio::{join, task::yield_now};

    use super::*;

    #[tokio::test]
    async fn trips_made_side_by_side_count_once() {
        let longest = AtomicU64::new(0);
        let trip = async || chained(&longest, yield_now()).await.1;
        assert_eq!(trip().await + trip().await, 2);
        let (one, other, two) = join!(trip(), trip(), async { trip().await + trip().await });
        assert_eq!(one + other + two, 2);
    }
}
