//! `PINLOFT_TEST_PICTURES=20000` with `--nocapture` runs this at full size, and prints its memory.

use std::{
    fs,
    process::{Child, Stdio},
    sync::{Arc, Mutex},
    thread::sleep,
    time::{Duration, Instant},
};

use xtask::website::{Reply, Website};

use super::{boards, command, downloads::ALLOWED, folder, png};
use crate::{
    client::{Client, text},
    server::Server,
};

/// Waits until `is_over`, and prints the most memory that the process had by then.
fn watch(process: &mut Child, mut is_over: impl FnMut(&mut Child) -> bool) {
    let (started, mut peak) = (Instant::now(), String::new());
    while !is_over(process) {
        let status =
            fs::read_to_string(format!("/proc/{}/status", process.id())).unwrap_or_default();
        peak = status.lines().find(|line| line.starts_with("VmHWM")).map_or(peak, String::from);
        sleep(Duration::from_millis(10));
    }
    println!("{peak} after {:.0?}", started.elapsed());
}

#[test]
fn an_import_that_is_killed_halfway_and_run_again_has_each_picture_once_and_in_order() {
    let count: u32 = std::env::var("PINLOFT_TEST_PICTURES").map_or(60, |it| it.parse().unwrap());
    let mut server = Server::start();
    let token = server.person("ada").token;
    server.kill();

    // The middle one is downloaded, which tells when to kill, and cannot arrive before then.
    let gate = Arc::new(Mutex::new(()));
    let (shut, waiting) = (gate.lock().unwrap(), gate.clone());
    let web = Website::start(move |_| waiting.lock().map(|_| Reply::ok(png(count))).unwrap());
    let (files, mut rows) = (folder(&[]), String::from("ID,Filename,Title,Source\n"));
    for number in 0..count {
        if number == count / 2 {
            rows += &format!("{number},,{number},{}/\n", web.url);
        } else {
            rows += &format!("{number},{number}.png,{number},\n");
            fs::write(files.path().join(format!("{number}.png")), png(number)).unwrap();
        }
    }
    fs::write(files.path().join("all.csv"), rows).unwrap();
    let has_ended = |process: &mut Child| process.try_wait().unwrap().is_some();
    let start = || {
        let mut command = command(&server, files.path(), &format!("import . {ALLOWED}"));
        command.stderr(Stdio::null()).spawn().unwrap()
    };

    let mut first = start();
    watch(&mut first, |process| web.connections() > 0 || has_ended(process));
    first.kill().unwrap();
    first.wait().unwrap();
    drop(shut);
    let mut second = start();
    watch(&mut second, has_ended);
    let report = String::from_utf8(second.wait_with_output().unwrap().stdout).unwrap();
    println!("{report}");
    let numbers: Vec<u32> = report.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(
        matches!(numbers[..], [added, here, 0] if added.min(here) > 0 && added + here == count),
        "{report}"
    );

    server.start_again();
    let ada = Client { token, ..server.stranger() };
    let [board] = &boards(&ada)[..] else { panic!() };
    assert_eq!(board["pin_count"], count);
    let titles = ada.each(&format!("/v5/boards/{}/pins", text(&board["id"])), "title");
    assert!(titles.into_iter().eq((0..count).map(|number| number.to_string())));
}
