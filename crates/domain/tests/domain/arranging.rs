//! The order of boards and sections, and their names.

use pinloft_domain::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::rig::*;

crate::on_every_back_end!(
    boards_and_sections_stay_as_they_were_arranged,
    renamed_board_is_found_at_its_former_address,
    archived_board_leaves_the_profile_and_the_picker,
);

/// Moves one item to a place, and gives it with the item that it now follows.
fn shift<T: Copy>(list: &mut Vec<T>, from: usize, to: usize) -> (T, Option<T>) {
    let item = list.remove(from);
    list.insert(to, item);
    (item, to.checked_sub(1).map(|before| list[before]))
}

async fn boards_and_sections_stay_as_they_were_arranged(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((ada, own), (bo, group)) = (rig.pinner("ada").await, rig.pinner("bo").await);
    bo.invite_to_board(group, "ada").await.unwrap();
    ada.accept_invitation(group).await.unwrap();
    let (mut boards, mut sections, view) =
        (vec![group, own], Vec::new(), ada.board(own).await.unwrap());
    let mut random = StdRng::seed_from_u64(1);
    for round in 0..40 {
        if round % 4 == 0 {
            boards.insert(0, board(&ada, &format!("b{round}")).await);
            sections.push(ada.create_section(own, &format!("s{round}")).await.unwrap().id);
        }
        let mut pick = |count: usize| random.random_range(0..count);
        let (from, to) = (pick(boards.len()), pick(boards.len()));
        let (moved, after) = shift(&mut boards, from, to);
        ada.reorder_board(moved, after).await.unwrap();
        let (from, to) = (pick(sections.len()), pick(sections.len()));
        let (moved, after) = shift(&mut sections, from, to);
        ada.reorder_section(own, moved, after).await.unwrap();

        assert_eq!(
            Vec::from_iter(ada.boards_to_save_to().await.unwrap().iter().map(|board| board.id)),
            boards
        );
        assert_eq!(
            Vec::from_iter(ada.sections(&view).await.unwrap().iter().map(|section| section.id)),
            sections
        );
    }
}

async fn renamed_board_is_found_at_its_former_address(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ada = rig.member("ada").await;
    let id = board(&ada, "Phở Bò").await;
    let twin = ada.create_board(NewBoard { name: "PHỞ BÒ".into(), ..NewBoard::default() }).await;
    assert!(matches!(twin, Err(Error::Conflict(_))));
    ada.edit_board(id, BoardEdit { name: Some("Soup".into()), ..BoardEdit::default() })
        .await
        .unwrap();
    assert_eq!(ada.board_at("ADA", "Phở-Bò").await.unwrap().slug, "soup");
    let heir = board(&ada, "Phở Bò").await;
    assert_eq!(ada.board_at("ada", "phở-bò").await.unwrap().id, heir);
}

async fn archived_board_leaves_the_profile_and_the_picker(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (ada, id) = rig.pinner("ada").await;
    ada.edit_board(id, BoardEdit { archived: Some(true), ..BoardEdit::default() }).await.unwrap();
    let (stranger, profile) = (rig.stranger().await, ada.profile());
    let listed = async |viewer: &Viewer| {
        every(async |page| viewer.boards_of(&profile, BoardFilter::default(), page).await)
            .await
            .len()
    };
    assert_eq!((listed(&ada).await, listed(&stranger).await), (1, 0));
    assert!(ada.boards_to_save_to().await.unwrap().is_empty() && stranger.board(id).await.is_ok());
}
