//! Each kind of damage is found and, where it can be derived, repaired behind no cache's back.

use pinloft_domain::*;
use pinloft_store::{Any, Findings, Relation, Shard, Tx};

use crate::rig::{BackEnd, MINUTE, Rig, board, every, on, titles};

crate::on_every_back_end!(
    lists_and_names_are_put_right,
    a_lost_rendition_is_made_again_and_a_lost_original_is_reported,
    writes_under_way_raise_no_alarm,
    no_file_is_removed_while_a_backup_runs,
);

impl Rig {
    async fn findings(&self, repairs: bool) -> Findings {
        self.site.check(repairs, &|_| {}).await.unwrap()
    }

    pub async fn is_sound(&self) {
        assert_eq!(self.findings(false).await.listed, [] as [String; 0]);
    }

    /// A write that no operation would make.
    async fn damage(
        &self,
        shard: Shard,
        change: impl FnMut(&mut Tx<'_>) -> pinloft_store::Result<()> + Send + 'static,
    ) {
        self.site.store().write(shard, change).await.unwrap();
        self.settle().await;
    }
}

async fn indexed(back_end: BackEnd) -> Rig {
    let rig = Rig::started(back_end).await;
    rig.site.reindex(&|_| {}).await.unwrap();
    rig
}

fn relation(code: u16) -> Relation<Any, Any> {
    Relation::new(code)
}

async fn lists_and_names_are_put_right(back_end: BackEnd) {
    let rig = indexed(back_end).await;
    let (ada, bo) = (rig.member_on(0).await, rig.member_on(1).await);
    let (cakes, pies) = (board(&ada, "Cakes").await, board(&bo, "Pies").await);
    let (lemon, fig) = (rig.pin(&ada, cakes, "Lemon").await, rig.pin(&ada, cakes, "Fig").await);
    let repin = bo.save_pin(lemon.id, on(pies), None).await.unwrap().id.any();
    bo.set_like(lemon.id, true).await.unwrap();
    bo.follow_person(ada.id()).await.unwrap();
    rig.settle().await;
    rig.is_sound().await;

    let (ada_id, bo_id, lemon_id, fig_id) =
        (ada.id().any(), bo.id().any(), lemon.id.any(), fig.id.any());
    let hold = rig.site.store().list(relation(24), fig.picture.image.any()).await.unwrap()[0].id;
    let (image, name) = (fig.picture.image.any(), format!("username/{}", bo.profile().username));
    rig.damage(Shard(0), move |tx| {
        tx.unlink(relation(3), cakes.any(), lemon_id)?; // The board's pins.
        tx.link(relation(4).link(cakes.any(), fig_id, 7))?; // The same, outside sections.
        tx.link(relation(3).link(cakes.any(), repin, 7))?;
        tx.unlink(relation(12), bo_id, lemon_id)?; // Bo's likes.
        tx.link(relation(12).link(bo_id, fig_id, 7))?;
        tx.unlink(relation(24), image, hold)?;
        tx.free_name(&format!("slug/{ada_id}/cakes"))
    })
    .await;
    rig.damage(Shard(1), move |tx| tx.unlink(relation(13), ada_id, bo_id)).await; // Followers.
    rig.damage(Shard::DIRECTORY, move |tx| {
        tx.claim_name("username/nobody", &ada_id)?;
        tx.free_name(&name)
    })
    .await;
    let pins = async || {
        let board = ada.board(cakes).await.unwrap();
        every(async |paging| ada.board_pins(&board, paging).await).await
    };
    assert_eq!(titles(&pins().await), ["Fig"]);

    let found = rig.findings(false).await;
    // The person who lost their name should no longer be in the index either.
    assert_eq!((found.remaining, found.repaired), (11, 0), "{found:#?}");
    let found = rig.findings(true).await;
    assert_eq!((found.remaining, found.repaired), (0, 10), "{found:#?}");
    rig.is_sound().await;
    assert_eq!(titles(&pins().await), ["Fig", "Lemon"]);
    assert_eq!(titles(&every(async |paging| bo.liked_pins(paging).await).await), ["Lemon"]);
    rig.site.act_as(bo.profile().username.as_str()).await.unwrap();

    // No task follows these, so the index is not told.
    rig.damage(Shard(0), move |tx| tx.update(cakes, |board| board.secret = true).map(drop)).await;
    let found = rig.findings(false).await.listed.join("\n");
    assert_eq!(found.matches("missed a change").count(), 2, "{found}");
    assert_eq!(found.matches("wrong audience").count(), 3, "{found}");
    assert_eq!(rig.findings(true).await.remaining, 0);
    rig.settle().await;
    rig.is_sound().await;
}

async fn a_lost_rendition_is_made_again_and_a_lost_original_is_reported(back_end: BackEnd) {
    let rig = indexed(back_end).await;
    let (ada, cakes) = rig.pinner("ada").await;
    let pin = rig.pin(&ada, cakes, "Lemon").await;
    rig.settle().await;
    rig.lose_files(|name| !name.contains("original")).await;
    assert_ne!(rig.findings(false).await.remaining, 0);
    assert_eq!(rig.findings(true).await.remaining, 0);
    rig.read_picture(&ada, &pin, Size::Tile).await;
    rig.lose_files(|name| name.contains("original")).await;
    let found = rig.findings(true).await;
    assert!(
        found.remaining == 1 && found.listed[0].ends_with("original.png is missing"),
        "{found:?}"
    );
}

async fn writes_under_way_raise_no_alarm(back_end: BackEnd) {
    let rig = indexed(back_end).await;
    let (ada, bo) = (rig.member_on(0).await, rig.member_on(1).await);
    let (cakes, pies) = (board(&ada, "Cakes").await, board(&bo, "Pies").await);
    let pin = rig.pin(&ada, cakes, "Lemon").await.id;
    let writes = tokio::spawn(async move {
        for round in 0..30 {
            let repin = bo.save_pin(pin, on(pies), None).await.unwrap().id;
            bo.set_like(pin, round % 2 == 0).await.unwrap();
            bo.follow_person(ada.id()).await.unwrap();
            let edit = BoardEdit {
                name: Some(format!("Pies {round}")),
                secret: Some(round % 3 == 0),
                ..Default::default()
            };
            bo.edit_board(pies, edit).await.unwrap();
            bo.delete_pins(&[repin]).await.unwrap();
            bo.unfollow_person(ada.id()).await.unwrap();
        }
    });
    loop {
        rig.is_sound().await;
        if writes.is_finished() {
            return writes.await.unwrap();
        }
    }
}

async fn no_file_is_removed_while_a_backup_runs(back_end: BackEnd) {
    let rig = Rig::held(back_end).await;
    let (ada, cakes) = rig.pinner("ada").await;
    let pin = rig.pin(&ada, cakes, "Lemon").await;
    for backup in [1, 2] {
        rig.site.note_backup(backup, true).await.unwrap();
    }
    rig.site.note_backup(1, false).await.unwrap();
    ada.delete_pins(&[pin.id]).await.unwrap();
    rig.settle().await;
    ada.empty_trash().await.unwrap();
    for _ in 0..6 {
        for parcel in rig.due(MINUTE).await.unwrap() {
            rig.deliver(&parcel).await.unwrap();
        }
    }
    assert_eq!(rig.images_on_disk(), [pin.picture.image].into());
    rig.site.note_backup(2, false).await.unwrap();
    rig.settle().await;
    assert_eq!(rig.images_on_disk(), [].into());
}
