//! Pages whose every value is cached, beside the same pages of an embedded site.

use anyhow::{Context, Result};

use crate::{
    Bench, Options,
    fleet::{Cost, OnFleet, Running},
    http::Request,
    pinloft::Pinloft,
    rows::reads::CLIENTS,
    site::Seeded,
    table::Line,
    timings::Timings,
    traffic::Traffic,
};

/// How many requests are repeated. Each is sent once beforehand, so none is a first view.
const REQUESTS: usize = 100;

pub type Page = fn(&mut Traffic<'_>) -> Request;
pub const PAGES: [(&str, Page); 2] = [
    ("A board's page", |traffic| traffic.board_page()),
    ("The home feed", |traffic| traffic.feed()),
];

pub fn measure(bench: &Bench) -> Result<Vec<Line>> {
    let (options, site) = (&bench.options, &bench.fleet()?.site);
    let (running, embedded, mut lines) = (site.run()?, bench.serve()?, Vec::new());
    for (name, page) in PAGES {
        let cost = on_fleet(site, &running, page, options)?;
        let line =
            |what, figures| Line::new(format!("{name}, {}: {what}", site.layout), figures, "");

        let requests = requests(&site.seeded, page, options);
        let trips: Vec<_> = requests.iter().map(|it| running.trips(it)).collect::<Result<_>>()?;
        let queries: u64 = trips.iter().map(|trips| trips.queries + trips.transactions).sum();
        let mean = format!("{:.2} a request", queries as f64 / REQUESTS as f64);
        lines.push(line("MySQL queries", mean).absolute("none", queries == 0));
        let in_sequence = || trips.iter().map(|trips| trips.in_sequence);
        let (least, most) = (in_sequence().min(), trips.iter().max_by_key(|it| it.in_sequence));
        let (least, most) = least.zip(most).context("no request was sent")?;
        let range = format!("{least} to {most}");
        lines.push(line("round trips", range).absolute("≤ 4 in sequence", most.in_sequence <= 4));

        let only_web = vec![("embedded", vec![embedded.0.id()])];
        let repeat = warmed(&embedded, &bench.site, page, options)?;
        let yardstick = Cost::of(&only_web, repeat)?;
        let ratio = cost.web().div_duration_f64(yardstick.web());
        let line = line("the web process's CPU time", cost.to_string());
        lines.push(line.at_most(3.0, Some((yardstick.to_string(), ratio))));
    }
    Ok(lines)
}

pub fn on_fleet(site: &OnFleet, running: &Running, page: Page, options: &Options) -> Result<Cost> {
    Cost::of(&running.processes, warmed(&running.web, &site.seeded, page, options)?)
}

fn requests(site: &Seeded, page: Page, options: &Options) -> Vec<Request> {
    let mut traffic = Traffic::on(site, options);
    (0..REQUESTS).map(|_| page(&mut traffic)).collect()
}

/// Warms a server, and gives the load to measure.
fn warmed(
    server: &Pinloft,
    site: &Seeded,
    page: Page,
    options: &Options,
) -> Result<impl FnOnce() -> Result<Timings>> {
    let (requests, span) = (requests(site, page, options), options.seconds);
    let mut clients = server.clients(CLIENTS)?;
    requests.iter().try_for_each(|request| clients.fetch(request).map(drop))?;
    let mut requests = requests.into_iter().cycle();
    let mut next = move |_| requests.next().expect("a cycle has no end");
    clients.load(span / 5, &mut next)?;
    Ok(move || clients.load(span, next))
}
