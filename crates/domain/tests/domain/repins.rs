//! What a repin says of its source.

use pinloft_domain::*;

use crate::rig::*;

crate::on_every_back_end!(
    repin_credits_its_source_only_while_that_is_public,
    repin_from_a_secret_board_never_gains_a_credit,
    only_the_uploader_gets_the_original_of_a_repin,
);

async fn credit(viewer: &Viewer, repin: &PinView) -> Option<Id<Pin>> {
    let repin = viewer.pin(repin.id).await.unwrap();
    viewer.sources(&[repin]).await.unwrap().remove(0).map(|source| source.id)
}

async fn repin_credits_its_source_only_while_that_is_public(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((ada, adas), (bo, bos)) = (rig.pinner("ada").await, rig.pinner("bo").await);
    let source = rig.pin(&ada, adas, "Cake").await;
    let repin = bo.save_pin(source.id, on(bos), None).await.unwrap();
    assert_eq!((credit(&bo, &repin).await, &*repin.text.title), (Some(source.id), "Cake"));
    assert_eq!(bo.already_saved(&source).await.unwrap()[0].board.id, bos);
    set_secret(&ada, adas, true).await.unwrap();
    assert_eq!((credit(&bo, &repin).await, credit(&ada, &repin).await), (None, None));
    ada.delete_board(adas).await.unwrap();
    ada.empty_trash().await.unwrap();
    rig.pass(HOURS).await;
    assert_eq!(credit(&bo, &repin).await, None);
    rig.read_picture(&bo, &repin, Size::Full).await;
}

async fn repin_from_a_secret_board_never_gains_a_credit(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (ada, secret) = rig.pinner("ada").await;
    set_secret(&ada, secret, true).await.unwrap();
    let source = rig.pin(&ada, secret, "Cake").await;
    let repin = ada.save_pin(source.id, on(board(&ada, "public").await), None).await.unwrap();
    set_secret(&ada, secret, false).await.unwrap();
    rig.settle().await;
    assert_eq!(
        (credit(&ada, &repin).await, ada.pin_counts(&source).await.unwrap().saves),
        (None, 0)
    );
}

async fn only_the_uploader_gets_the_original_of_a_repin(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((ada, adas), (bo, bos)) = (rig.pinner("ada").await, rig.pinner("bo").await);
    let (source, other) = (rig.pin(&ada, adas, "Cake").await, rig.pin(&ada, adas, "Pie").await);
    let used_as = PictureUse::Pin(bo.save_pin(source.id, on(bos), None).await.unwrap().id);
    assert!(
        !ada.picture_file(source.picture.image, Variant::Original, used_as)
            .await
            .unwrap()
            .is_public
    );
    assert!(is_missing(&bo.picture_file(source.picture.image, Variant::Original, used_as).await));
    assert!(is_missing(
        &bo.picture_file(other.picture.image, Variant::Rendition(Size::Square), used_as).await
    ));
}
