//! A pin by the most followed account: how long its pinner waits, and how soon followers see it.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::{
    Bench, load::Clients, pinloft::Pinloft, site::Account, table::Line, timings::Timings,
    traffic::Traffic,
};

const PINS: usize = 300;
const WATCHED: usize = 20;
/// Two equal waits differ by about this much from one run to the next.
const NOISE: f64 = 1.1;

pub fn measure(bench: &Bench) -> Result<Vec<Line>> {
    let (site, copy) = (&bench.site, bench.copy_of_site()?);
    let server = Pinloft::serve(&bench.options, copy.path())?;
    let (mut client, mut traffic) = (server.clients(1)?, Traffic::new(bench));
    let mut sightings = || {
        let waits = site.readers[..WATCHED].iter().map(|reader| {
            let pin = client.json(&site.star.repin(traffic.pin()))?;
            until_seen(&mut client, reader, &pin["id"])
        });
        waits.collect::<Result<_>>().map(Timings::in_turn)
    };
    // The first round builds each reader's feed, and the second finds it built.
    let (restarted, warm) = (sightings()?, sightings()?);

    let (mut star, mut hermit) = (Vec::new(), Vec::new());
    for _ in 0..PINS {
        star.push(client.time(&site.star.repin(traffic.pin()))?);
        hermit.push(client.time(&site.hermit.repin(traffic.pin()))?);
    }
    let (star, hermit) = (Timings::in_turn(star), Timings::in_turn(hermit));
    let ratio = star.median().div_duration_f64(hermit.median());
    let slowest = warm.percentile(100).max(restarted.percentile(100));
    Ok(vec![
        Line::new(format!("A pin for {} followers", site.shape.followers()), star.waits(), "")
            .at_most(NOISE, Some((format!("For none: {}", hermit.waits()), ratio))),
        Line::new("Until a follower sees it", warm.waits(), restarted.waits())
            .absolute("within 1 s", slowest < Duration::from_secs(1)),
    ])
}

fn until_seen(client: &mut Clients, reader: &Account, pin: &serde_json::Value) -> Result<Duration> {
    let acknowledged = Instant::now();
    loop {
        let feed = client.json(&reader.api("/v5/feed".into()))?;
        if feed["items"].as_array().is_some_and(|pins| pins.iter().any(|seen| seen["id"] == *pin)) {
            return Ok(acknowledged.elapsed());
        }
        ensure!(acknowledged.elapsed().as_secs() < 10, "pin {pin} never reached {}", reader.name);
    }
}
