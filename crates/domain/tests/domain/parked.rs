//! Tasks that keep failing.

use std::sync::atomic::Ordering::SeqCst;

use crate::rig::*;

crate::on_every_back_end!(failing_task_is_parked_for_the_admin_and_can_be_retried);

async fn failing_task_is_parked_for_the_admin_and_can_be_retried(back_end: BackEnd) {
    let mut rig = Rig::started(back_end).await;
    let (_, (ada, board)) = (rig.admin().await, rig.pinner("ada").await);
    let pin = rig.pin(&ada, board, "Cake").await;
    rig.life.files_are_down.store(true, SeqCst);
    ada.delete_pins(&[pin.id]).await.unwrap();
    ada.empty_trash().await.unwrap();
    rig.try_pass(HOURS).await.unwrap();
    assert!(
        is_forbidden(&ada.parked_tasks().await) && is_forbidden(&ada.retry_parked_tasks().await)
    );

    rig.restart().await;
    rig.try_pass(MONTH).await.unwrap();
    let admin = rig.member("admin").await;
    let [parked] = &admin.parked_tasks().await.unwrap()[..] else { panic!("not one parked task") };
    assert!(parked.error.contains("the files are down") && parked.tasks[0].contains("DeleteImage"));
    assert_eq!(rig.images_on_disk().len(), 1);
    admin.retry_parked_tasks().await.unwrap();
    rig.settle().await;
    assert!(rig.images_on_disk().is_empty());
}
