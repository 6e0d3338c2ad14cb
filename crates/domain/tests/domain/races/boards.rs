//! Adding to a board against a change of the board.

use pinloft_domain::*;

use crate::rig::*;

crate::on_every_back_end!(
    pin_moved_to_a_board_follows_whatever_happens_to_it_meanwhile,
    pin_moved_to_a_board_that_is_purged_meanwhile_leaves_no_files,
    board_that_gains_a_member_meanwhile_is_not_merged,
);

async fn pin_moved_to_a_board_follows_whatever_happens_to_it_meanwhile(back_end: BackEnd) {
    let rig = Rig::held(back_end).await;
    let ((ada, adas), (bo, bos)) = (rig.pinner("ada").await, rig.pinner("bo").await);
    let (source, secret) = (rig.pin(&bo, bos, "w1").await, board(&ada, "secret").await);
    set_secret(&ada, secret, true).await.unwrap();
    for merges in [false, true] {
        for transactions in 0.. {
            let pin = [ada.save_pin(source.id, on(adas), None).await.unwrap().id];
            let target = board(&ada, &format!("{merges} {transactions}")).await;
            let hide = async {
                if merges {
                    ada.merge_board(target, secret).await.map(drop)
                } else {
                    set_secret(&ada, target, true).await
                }
            };
            let (moved, hidden) =
                rig.race(transactions, ada.move_pins(&pin, on(target)), hide).await;
            moved.unwrap();
            if hidden.transpose().unwrap().is_none() {
                ada.delete_pins(&pin).await.unwrap();
                break;
            }
            let pin = ada.pin(pin[0]).await.unwrap();
            assert_eq!(pin.board.id, if merges { secret } else { target });
            assert_eq!(
                ada.board_pins(&pin.board, &Paging::first(1)).await.unwrap().items[0].id,
                pin.id
            );
            assert_eq!(bo.pin_counts(&source).await.unwrap().saves, 0);
        }
    }
}

async fn pin_moved_to_a_board_that_is_purged_meanwhile_leaves_no_files(back_end: BackEnd) {
    let rig = Rig::held(back_end).await;
    let (ada, home) = rig.pinner("ada").await;
    let (pin, doomed) = ([rig.pin(&ada, home, "Cake").await.id], board(&ada, "doomed").await);
    let purge = async {
        ada.delete_board(doomed).await.unwrap();
        ada.empty_trash().await.unwrap();
    };
    let (moved, _) = rig.race(0, ada.move_pins(&pin, on(doomed)), purge).await;
    // Either order of the two requests is a fair outcome, and neither leaves files behind.
    assert_eq!(ada.pin(pin[0]).await.is_ok(), moved.is_err());
    assert_eq!(rig.images_on_disk().len(), usize::from(moved.is_err()));
}

async fn board_that_gains_a_member_meanwhile_is_not_merged(back_end: BackEnd) {
    let rig = Rig::held(back_end).await;
    let ((ada, group), bo) = (rig.pinner("ada").await, rig.member("bo").await);
    let into = board(&ada, "into").await;
    ada.invite_to_board(group, "bo").await.unwrap();
    let (merged, joined) =
        rig.race(0, ada.merge_board(group, into), bo.accept_invitation(group)).await;
    assert!(joined.unwrap().is_ok() && merged.is_err());
    assert_eq!(bo.board(group).await.unwrap().role, Role::Member);
}
