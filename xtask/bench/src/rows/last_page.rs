//! The last page of a very long board, beside its first.

use anyhow::{Result, ensure};

use crate::{Bench, table::Line, timings::Timings};

const RESTARTS: usize = 10;
const REPEATS: usize = 50;

pub fn measure(bench: &Bench) -> Result<Vec<Line>> {
    let (site, reader) = (&bench.site, &bench.site.readers[0]);
    let first = site.long_board.pins_path();
    let last = format!("{first}&bookmark={}", site.last_page);
    let pages = [reader.api(first), reader.api(last)];
    let (mut restarted, mut warm) = ([vec![], vec![]], [vec![], vec![]]);
    for restart in 0..RESTARTS {
        let server = bench.serve()?;
        let mut client = server.clients(1)?;
        // A server's very first request pays for more than itself.
        client.fetch(&reader.api(site.boards[0].pins_path()))?;
        for repeat in 0..=REPEATS {
            let waits = if repeat == 0 { &mut restarted } else { &mut warm };
            for page in [restart % 2, 1 - restart % 2] {
                waits[page].push(client.time(&pages[page])?);
            }
        }
        let page = client.json(&pages[1])?;
        let is_full = page["items"].as_array().is_some_and(|pins| pins.len() == 50);
        ensure!(is_full && page["bookmark"].is_null(), "that was not a full last page");
    }
    let work = format!("The last page of a {}-pin board", site.shape.long_board);
    let beside = |first: Timings, last: &Timings| {
        let ratio = last.median().div_duration_f64(first.median());
        Some((format!("The first: {}", first.waits()), ratio))
    };
    let ([first, last], [first_cold, last_cold]) =
        (warm.map(Timings::in_turn), restarted.map(Timings::in_turn));
    Ok(vec![
        Line::new(&work, last.waits(), "").at_most(1.2, beside(first, &last)),
        Line::new(&work, "", last_cold.waits()).at_most(1.2, beside(first_cold, &last_cold)),
    ])
}
