//! The round trips of one request after Memcached and Redis have been emptied.

use anyhow::Result;

use crate::{
    Bench,
    fleet::{Hosts, OnFleet, Running},
    table::Line,
};

pub fn measure(bench: &Bench) -> Result<Vec<Line>> {
    let fleet = bench.fleet()?;
    lines(&fleet.hosts, &fleet.site, &fleet.site.run()?)
}

pub fn lines(hosts: &Hosts, site: &OnFleet, running: &Running) -> Result<Vec<Line>> {
    let (seeded, shape) = (&site.seeded, site.seeded.shape);
    let board = |pins| format!("A board of {pins} pins");
    let pages = [
        (board(shape.star_board()), seeded.star.board.page.as_str()),
        (board(shape.long_board), &seeded.long_board.page),
        ("The home feed".into(), "/"),
    ];
    let measure = |(name, path): (String, &str)| {
        let request = seeded.readers[0].page(path.into());
        // Opens the connections, and records the visit, as an earlier request would have.
        running.web.clients(1)?.fetch(&request)?;
        hosts.empty_caches()?;
        let trips = running.trips(&request)?;
        let line = Line::new(format!("{name}, cold, {}: round trips", site.layout), "", trips);
        Ok(line.absolute("≤ 5 in sequence", trips.in_sequence + trips.transactions <= 5))
    };
    pages.into_iter().map(measure).collect()
}
