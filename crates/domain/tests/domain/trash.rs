//! The trash, and the picture files that go with it.

use pinloft_domain::*;

use crate::rig::*;

crate::on_every_back_end!(
    trash_keeps_things_thirty_days_and_spares_what_was_restored,
    restored_pin_is_back_in_its_place_with_its_likes_and_comments,
    restored_board_whose_name_was_taken_gets_another_address,
    replaced_avatar_and_purged_pin_leave_no_file_and_no_comment,
);

async fn trash_keeps_things_thirty_days_and_spares_what_was_restored(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (ada, kept) = rig.pinner("ada").await;
    let doomed = board(&ada, "doomed").await;
    rig.pin(&ada, doomed, "with its board").await;
    let (alone, restored) =
        (rig.pin(&ada, kept, "alone").await, rig.pin(&ada, kept, "restored").await);
    ada.delete_pins(&[alone.id, restored.id]).await.unwrap();
    ada.delete_board(kept).await.unwrap();
    ada.delete_board(doomed).await.unwrap();
    ada.restore_board(kept).await.unwrap();
    ada.restore_pins(&[restored.id]).await.unwrap();
    let in_trash = async || every(async |page| ada.trash(page).await).await.len();

    assert_eq!(TRASH_LASTS.as_secs(), 30 * 24 * 3600);
    rig.pass(TRASH_LASTS - HOURS).await;
    assert_eq!((in_trash().await, rig.images_on_disk().len()), (2, 3));
    rig.pass(TRASH_LASTS).await;
    assert_eq!((in_trash().await, rig.images_on_disk()), (0, [restored.picture.image].into()));
    assert!(
        is_missing(&ada.restore_board(doomed).await)
            && is_missing(&ada.restore_pins(&[alone.id]).await)
    );
    rig.read_picture(&ada, &restored, Size::Square).await;
}

async fn restored_pin_is_back_in_its_place_with_its_likes_and_comments(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (ada, board) = rig.pinner("ada").await;
    rig.pin(&ada, board, "c").await;
    let pin = rig.pin(&ada, board, "b").await;
    ada.set_like(pin.id, true).await.unwrap();
    ada.add_comment(pin.id, None, "Mine").await.unwrap();
    ada.delete_pins(&[pin.id]).await.unwrap();
    rig.pin(&ada, board, "a").await;
    ada.restore_pins(&[pin.id]).await.unwrap();
    assert_eq!(
        titles(&every(async |page| ada.board_pins(&pin.board, page).await).await),
        ["a", "b", "c"]
    );
    let counts = ada.pin_counts(&pin).await.unwrap();
    assert_eq!((counts.likes, counts.comments), (1, 1));
}

async fn restored_board_whose_name_was_taken_gets_another_address(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (ada, first) = rig.pinner("ada").await;
    ada.delete_board(first).await.unwrap();
    let second = board(&ada, "Ada").await;
    ada.restore_board(first).await.unwrap();
    for (slug, board) in [("ada", second), ("ada-2", first)] {
        assert_eq!(ada.board_at("ada", slug).await.unwrap().id, board);
    }
}

async fn replaced_avatar_and_purged_pin_leave_no_file_and_no_comment(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (ada, board) = rig.pinner("ada").await;
    ada.set_avatar(Some(rig.upload(1))).await.unwrap();
    let avatar = ada.set_avatar(Some(rig.upload(2))).await.unwrap().avatar.clone().unwrap();
    let pin = rig.pin(&ada, board, "downloaded").await;
    rig.read_picture(&rig.stranger().await, &pin, Size::Full).await;
    let thread = ada.add_comment(pin.id, None, "First").await.unwrap();
    ada.add_comment(pin.id, Some(thread.id), "Second").await.unwrap();
    ada.delete_pins(&[pin.id]).await.unwrap();
    ada.empty_trash().await.unwrap();
    rig.settle().await;
    assert_eq!(rig.images_on_disk(), [avatar.image].into());
    assert!(stored::<Comment>(rig.site.store()).await.is_empty());
}
