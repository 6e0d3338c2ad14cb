//! A kind of read, beside nginx serving the same bytes.

use anyhow::Result;

use crate::{
    Bench,
    http::Request,
    table::Line,
    timings::Timings,
    traffic::Traffic,
    yardsticks::{Pinry, nginx},
};

pub const CLIENTS: usize = 32;
/// How many of Pinloft's answers nginx is given to serve.
const SAMPLES: usize = 100;

type PinryWork = fn(&Pinry) -> Result<Timings>;

pub struct Read<'a> {
    pub work: &'static str,
    pub request: fn(&mut Traffic<'a>) -> Request,
    pub of_nginx: f64,
    pub of_pinry: Option<(f64, PinryWork)>,
}

impl<'a> Read<'a> {
    pub fn and_pinry(self, target: f64, work: PinryWork) -> Self {
        Self { of_pinry: Some((target, work)), ..self }
    }

    pub fn measure(&self, bench: &'a Bench) -> Result<Vec<Line>> {
        let mut traffic = Traffic::new(bench);
        let mut next = |_| (self.request)(&mut traffic);
        let server = bench.serve()?;
        let mut clients = server.clients(CLIENTS)?;
        let (restarted, warm) = bench.restarted_and_warm(&mut clients, &mut next)?;
        let answer = |request| clients.fetch(&request).map(|body| (request.clone(), body.to_vec()));
        let answers: Vec<_> = (0..SAMPLES).map(next).map(answer).collect::<Result<_>>()?;
        drop((clients, server));

        let bytes = answers.iter().map(|(_, body)| body.len()).sum::<usize>() / SAMPLES;
        let work = format!("{}, {:.1} KB", self.work, bytes as f64 / 1000.0);
        let line = Line::new(work, &warm, restarted);
        let nginx = nginx::measure(&answers, CLIENTS, bench.options.seconds)?;
        let ratio = warm.rate() / nginx.rate();
        let mut lines =
            vec![line.at_least(self.of_nginx, Some((format!("nginx: {nginx}"), ratio)))];
        if let Some((target, work)) = self.of_pinry {
            let pinry = bench.pinry.as_ref().map(|pinry| pinry.compare(&warm, work));
            lines.push(line.at_least(target, pinry.transpose()?));
        }
        Ok(lines)
    }
}
