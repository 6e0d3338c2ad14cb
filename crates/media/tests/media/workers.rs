//! A worker that crashes, stalls or is abandoned costs one upload and no more.

use std::{
    fs::{self, File},
    num::NonZero,
    path::PathBuf,
    process::Command,
    thread::available_parallelism,
    time::Duration,
};

use futures_util::future::join_all;
use pinloft_media::{Darkroom, Error};
use rustix::process::{Pid, Signal, getpgid, getpgrp, getpriority_process, kill_process};
use tokio::{task::spawn_blocking, time::sleep};

use crate::{fixtures::*, studio::*};

fn pids(studio: &Studio) -> Vec<Pid> {
    let list = fs::read_to_string(studio.path("pids")).unwrap();
    list.lines().map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap()).collect()
}

/// An upload whose bytes never arrive, on which a worker stalls.
fn endless_upload(studio: &Studio) -> PathBuf {
    let path = studio.path("endless");
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    path
}

/// Returns once a worker has begun the endless upload, which lasts while the result is kept.
async fn begun(upload: PathBuf) -> File {
    spawn_blocking(|| File::options().write(true).open(upload).unwrap()).await.unwrap()
}

async fn assert_ends(pid: Pid) {
    for _ in 0..1000 {
        if getpgid(Some(pid)).is_err() {
            return;
        }
        sleep(Duration::from_millis(20)).await;
    }
    panic!("the worker is still running");
}

async fn assert_develops(studio: &Studio, width: u32) {
    let developed = studio.develop(&jpeg(&quarters(width, 20)).encode().unwrap()).await.unwrap();
    assert_eq!(developed.width, width);
}

#[tokio::test]
async fn many_uploads_at_once_share_one_worker_for_each_core() {
    let studio = Studio::new();
    join_all((10..110).map(|width| assert_develops(&studio, width))).await;
    assert!(pids(&studio).len() <= available_parallelism().map_or(1, NonZero::get));
}

#[tokio::test]
async fn a_crash_fails_that_upload_alone() {
    let studio = Studio::new();
    let upload = endless_upload(&studio);
    let crash = async {
        let held = begun(upload.clone()).await;
        assert_develops(&studio, 20).await;
        kill_process(pids(&studio)[0], Signal::ABORT).unwrap();
        held
    };
    let (result, _held) = tokio::join!(studio.darkroom.develop(&upload), crash);
    assert_eq!(result.unwrap_err(), Error::Crashed);
    assert_develops(&studio, 30).await;
    assert_eq!(studio.scratch_files(), 0);
}

#[tokio::test]
async fn a_stalled_worker_is_killed() {
    let mut studio = Studio::new();
    studio.darkroom = studio.darkroom.with_patience(Duration::from_millis(100));
    let error = studio.darkroom.develop(&endless_upload(&studio)).await.unwrap_err();
    assert_eq!(error, Error::Stalled);
    assert_ends(pids(&studio)[0]).await;
}

#[tokio::test]
async fn a_cancelled_job_stops_and_does_not_answer_the_next() {
    let studio = Studio::new();
    let upload = endless_upload(&studio);
    let _held = tokio::select! {
        result = studio.darkroom.develop(&upload) => panic!("it ended with {result:?}"),
        held = begun(upload.clone()) => held,
    };
    assert_ends(pids(&studio)[0]).await;
    assert_eq!(studio.scratch_files(), 0);
    assert_develops(&studio, 30).await;
}

#[tokio::test]
async fn a_worker_that_died_while_idle_is_replaced() {
    let studio = Studio::new();
    assert_develops(&studio, 20).await;
    let pid = pids(&studio)[0];
    kill_process(pid, Signal::KILL).unwrap();
    let exited = rustix::process::WaitIdOptions::EXITED | rustix::process::WaitIdOptions::NOWAIT;
    rustix::process::waitid(rustix::process::WaitId::Pid(pid), exited).unwrap();
    assert_develops(&studio, 30).await;
}

#[tokio::test]
async fn an_idle_worker_is_stopped() {
    let studio = Studio::new();
    assert_develops(&studio, 20).await;
    tokio::time::pause();
    sleep(Duration::from_secs(60)).await;
    tokio::time::resume();
    assert_ends(pids(&studio)[0]).await;
}

#[tokio::test]
async fn a_worker_exits_in_mid_job_when_its_input_closes() {
    // `head` passes on one job and then closes the input, as the death of the parent would.
    let studio = Studio::with_prelude("mkfifo jobs; exec 3<&0; head -n 1 <&3 > jobs & exec < jobs");
    let error = studio.darkroom.develop(&endless_upload(&studio)).await.unwrap_err();
    assert!(matches!(error, Error::Server(_)), "{error}");
    assert_ends(pids(&studio)[0]).await;
}

#[tokio::test]
async fn workers_yield_the_processor_and_are_out_of_reach_of_ctrl_c() {
    let studio = Studio::new();
    assert_develops(&studio, 20).await;
    let worker = Some(pids(&studio)[0]);
    assert_ne!(getpgid(worker).unwrap(), getpgrp());
    let expected = getpriority_process(None).unwrap().max(10);
    assert_eq!(getpriority_process(worker).unwrap(), expected);
}

#[tokio::test]
async fn the_servers_own_trouble_is_not_blamed_on_the_upload() {
    let bytes = jpeg(&quarters(900, 900)).encode().unwrap();
    let full_disk = Studio::with_prelude("trap '' XFSZ; ulimit -f 1");
    assert!(!full_disk.develop(&bytes).await.unwrap_err().is_input_fault());

    let studio = Studio::new();
    assert!(!studio.darkroom.develop(&studio.path("missing")).await.unwrap_err().is_input_fault());
    let no_program = Darkroom::new(studio.path("missing"), Vec::new(), studio.path("scratch"));
    let error = no_program.develop(studio.upload(&bytes).path()).await.unwrap_err();
    assert!(!error.is_input_fault());
}
