//! A stranger's first view of a board, in Chromium.

use anyhow::Result;
use serde::Deserialize;
use xtask::{
    needs::{NODE, NPM},
    workspace::{output, root},
};

use crate::{Bench, table::Line};

#[derive(Deserialize)]
struct FirstView {
    layout_shift: f64,
    script_and_style_bytes: f64,
}

pub fn measure(bench: &Bench) -> Result<Vec<Line>> {
    if !root().join("node_modules").exists() {
        output(NPM.command()?.arg("ci").current_dir(root()))?;
    }
    let server = bench.serve()?;
    let url = format!("http://{}{}", server.address(), bench.site.boards[0].page);
    let printed =
        output(NODE.command()?.arg("tests/browser/first-view.js").arg(url).current_dir(root()))?;
    let FirstView { layout_shift, script_and_style_bytes } = serde_json::from_str(&printed)?;
    let kilobytes = script_and_style_bytes / 1000.0;
    Ok(vec![
        Line::new("First view: layout shift", "", layout_shift)
            .absolute("none", layout_shift == 0.0),
        Line::new("First view: compressed script and style", "", format!("{kilobytes:.0} KB"))
            .absolute("under 100 KB", kilobytes < 100.0),
    ])
}
