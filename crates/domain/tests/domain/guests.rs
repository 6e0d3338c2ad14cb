//! Guest links to secret boards.

use crate::rig::*;

crate::on_every_back_end!(guest_link_opens_one_board_until_it_is_revoked);

async fn guest_link_opens_one_board_until_it_is_revoked(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (ada, shared) = rig.pinner("ada").await;
    assert!(ada.share_board(shared).await.is_err(), "a public board needs no link");
    let other = board(&ada, "other").await;
    for board in [shared, other] {
        set_secret(&ada, board, true).await.unwrap();
    }
    let (pin, hidden) =
        (rig.pin(&ada, shared, "shared").await, rig.pin(&ada, other, "hidden").await);
    let guest = async |key: &str| rig.stranger().await.with_guest_keys(vec![key.into()]);
    let opens = async |key: &str| guest(key).await.pin(pin.id).await.is_ok();

    ada.share_board(other).await.unwrap();
    let key = ada.share_board(shared).await.unwrap();
    let (viewer, board) =
        (guest(&key).await, rig.stranger().await.board_for_guest(&key).await.unwrap());
    let pins = every(async |page| viewer.board_pins(&board, page).await).await;
    assert_eq!(titles(&pins), ["shared"]);
    assert!(!pins[0].is_public && board.guest_key().is_none());
    rig.read_picture(&viewer, &pins[0], pinloft_domain::Size::Square).await;
    let bent = key.replace(&shared.to_string(), &other.to_string());
    assert!(
        is_missing(&viewer.pin(hidden.id).await)
            && is_missing(&guest(&bent).await.pin(hidden.id).await)
    );

    let renewed = ada.share_board(shared).await.unwrap();
    assert!(!opens(&key).await && opens(&renewed).await);
    ada.unshare_board(shared).await.unwrap();
    assert!(is_missing(&rig.stranger().await.board_for_guest(&renewed).await));

    let key = ada.share_board(shared).await.unwrap();
    for secret in [false, true] {
        set_secret(&ada, shared, secret).await.unwrap();
    }
    assert!(!opens(&key).await, "a link from an earlier spell of secrecy");
}
