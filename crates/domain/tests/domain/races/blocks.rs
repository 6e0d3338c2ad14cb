//! Blocks against the ties that they end.

use pinloft_domain::*;

use crate::rig::*;

crate::on_every_back_end!(
    tie_made_during_a_block_does_not_outlast_it,
    block_ends_membership_of_a_board_in_the_trash,
    block_cut_short_ends_old_ties_and_none_made_after_it_is_lifted,
);

async fn tie_made_during_a_block_does_not_outlast_it(back_end: BackEnd) {
    let rig = Rig::held(back_end).await;
    let ((ada, adas), (bo, bos)) = (rig.pinner("ada").await, rig.pinner("bo").await);
    for tie in 0..3 {
        let make = async {
            match tie {
                0 => ada.follow_person(bo.id()).await,
                1 => ada.follow_board(bos).await,
                _ => ada.invite_to_board(adas, "bo").await,
            }
        };
        rig.race(0, make, bo.set_block("ada", true)).await.0.unwrap();
        assert_eq!(ada.follow_counts(&ada.profile()).await.unwrap().following, 0);
        bo.set_block("ada", false).await.unwrap();
        rig.settle().await;
        assert_eq!(bo.unread_count().await.unwrap(), 0, "tie {tie}");
    }
}

async fn block_ends_membership_of_a_board_in_the_trash(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((ada, board), bo) = (rig.pinner("ada").await, rig.member("bo").await);
    ada.invite_to_board(board, "bo").await.unwrap();
    bo.accept_invitation(board).await.unwrap();
    ada.delete_board(board).await.unwrap();
    ada.set_block("bo", true).await.unwrap();
    assert_eq!(ada.restore_board(board).await.unwrap().member_count(), 0);
}

async fn block_cut_short_ends_old_ties_and_none_made_after_it_is_lifted(back_end: BackEnd) {
    let mut rig = Rig::held(back_end).await;
    let ((ada, board), bo) = (rig.pinner("ada").await, rig.member("bo").await);
    set_secret(&ada, board, true).await.unwrap();
    ada.invite_to_board(board, "bo").await.unwrap();
    bo.accept_invitation(board).await.unwrap();
    bo.follow_person(ada.id()).await.unwrap();
    rig.life.die_after(1);
    ada.set_block("bo", true).await.unwrap();
    rig.restart().await;
    rig.member("ada").await.set_block("bo", false).await.unwrap();
    let bo = rig.member("bo").await;
    assert!(is_missing(&bo.board(board).await));
    bo.follow_person(ada.id()).await.unwrap();
    rig.settle().await;
    let FollowCounts { following, .. } = bo.follow_counts(&bo.profile()).await.unwrap();
    assert_eq!(following, 1);
}
