//! Counts under concurrent writes.

use futures_util::future::{join_all, try_join_all};

use crate::rig::*;

crate::on_every_back_end!(counts_are_exact_when_many_write_at_once);

async fn counts_are_exact_when_many_write_at_once(back_end: BackEnd) {
    const FANS: u64 = 24;
    let rig = Rig::started(back_end).await;
    let (ada, board) = rig.pinner("ada").await;
    let (id, pin) = (ada.id(), rig.pin(&ada, board, "popular").await);
    let fans = join_all((0..FANS).map(async |n| rig.pinner(&format!("fan{n}")).await)).await;
    let visits = fans.into_iter().zip(0..).map(|((fan, own), n)| {
        let pin = pin.id;
        tokio::spawn(async move {
            // Twice at once, as from a double click.
            let twice = (0..2).map(async |_| {
                tokio::try_join!(
                    fan.set_like(pin, true),
                    fan.follow_person(id),
                    fan.follow_board(board)
                )
            });
            let (_, repin, comment) = tokio::try_join!(
                try_join_all(twice),
                fan.save_pin(pin, on(own), None),
                fan.add_comment(pin, None, "Lovely")
            )
            .unwrap();
            if n % 3 == 0 {
                let repins = [repin.id];
                tokio::try_join!(
                    fan.set_like(pin, false),
                    fan.unfollow_person(id),
                    fan.unfollow_board(board),
                    fan.delete_pins(&repins),
                    fan.delete_comment(comment.id),
                )
                .unwrap();
            }
        })
    });
    try_join_all(visits).await.unwrap();
    // Before the outbox drains: an acknowledged write is counted already.
    for _ in 0..2 {
        let counts = ada.pin_counts(&pin).await.unwrap();
        let followers = ada.follow_counts(&ada.profile()).await.unwrap().followers;
        let card = ada.board_card(pin.board.clone()).await.unwrap();
        assert_eq!(
            [counts.likes, counts.saves, counts.comments, followers, card.follower_count],
            [FANS / 3 * 2; 5]
        );
        rig.pass(HOURS).await;
    }
}
