//! A repin against the emptying of its source's trash.

use pinloft_domain::*;

use crate::rig::*;

crate::on_every_back_end!(
    repin_that_races_the_emptying_of_its_sources_trash_has_its_files_or_is_refused,
    many_repins_racing_the_emptying_of_a_trash_keep_their_files,
);

async fn destroy(member: &Member, pin: Id<Pin>) {
    member.delete_pins(&[pin]).await.unwrap();
    member.empty_trash().await.unwrap();
}

/// Files stay while a repin does, and no longer.
async fn check_files(rig: &Rig, member: &Member, repins: Vec<Result<PinView>>) {
    assert!(repins.iter().all(|repin| repin.is_ok() || is_missing(repin)));
    for repin in repins.iter().flatten() {
        rig.pass(HOURS).await;
        rig.read_picture(member, repin, Size::Square).await;
        member.delete_pins(&[repin.id]).await.unwrap();
        rig.settle().await;
        member.empty_trash().await.unwrap();
    }
    rig.pass(HOURS).await;
    assert!(rig.images_on_disk().is_empty() && stored::<Image>(rig.site.store()).await.is_empty());
}

async fn repin_that_races_the_emptying_of_its_sources_trash_has_its_files_or_is_refused(
    back_end: BackEnd,
) {
    let rig = Rig::held(back_end).await;
    let ((ada, adas), (bo, bos)) = (rig.pinner("ada").await, rig.pinner("bo").await);
    let mut outcomes = Vec::new();
    for transactions in 0.. {
        let source = rig.pin(&ada, adas, "Cake").await.id;
        let (repin, raced) =
            rig.race(transactions, bo.save_pin(source, on(bos), None), destroy(&ada, source)).await;
        if raced.is_none() {
            break;
        }
        outcomes.push(repin.is_ok());
        check_files(&rig, &bo, vec![repin]).await;
    }
    assert_eq!(outcomes[..3], [false, true, true], "it is too late only before the hold");
}

async fn many_repins_racing_the_emptying_of_a_trash_keep_their_files(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((ada, adas), (bo, bos)) = (rig.pinner("ada").await, rig.pinner("bo").await);
    for _ in 0..8 {
        let source = rig.pin(&ada, adas, "Cake").await.id;
        let repins = async |_| {
            let first = bo.save_pin(source, on(bos), None).await;
            [first, bo.save_pin(source, on(bos), None).await]
        };
        let ((), repins) =
            tokio::join!(destroy(&ada, source), futures_util::future::join_all((0..2).map(repins)));
        check_files(&rig, &bo, repins.into_iter().flatten().collect()).await;
    }
}
