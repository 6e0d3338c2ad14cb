//! Notifications as they are grouped and read.

use pinloft_domain::*;

use crate::rig::*;

crate::on_every_back_end!(
    likes_of_one_pin_are_one_notification_until_it_is_read,
    mention_added_by_an_edit_is_told_and_one_taken_out_is_not,
    comment_hidden_by_a_block_is_in_nobodys_notifications,
);

/// Each group's people, and whether it is unread.
async fn told(rig: &Rig, username: &str) -> Vec<(String, bool)> {
    let member = rig.member(username).await;
    let groups = member.notifications(&Paging::first(50)).await.unwrap().items;
    assert_eq!(
        member.unread_count().await.unwrap(),
        groups.iter().filter(|group| group.unread).count()
    );
    let names = |people: &[Person]| {
        Vec::from_iter(people.iter().map(|person| person.display_name())).join(" ")
    };
    groups.iter().map(|group| (names(&group.people), group.unread)).collect()
}

async fn likes_of_one_pin_are_one_notification_until_it_is_read(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let (ada, board) = rig.pinner("ada").await;
    let (cake, pie) = (rig.pin(&ada, board, "Cake").await, rig.pin(&ada, board, "Pie").await);
    for (fan, pin) in [("bo", &cake), ("bo", &pie), ("ada", &cake), ("cy", &cake)] {
        rig.member(fan).await.set_like(pin.id, true).await.unwrap();
    }
    assert_eq!(told(&rig, "ada").await, [("cy bo".into(), true), ("bo".into(), true)]);
    let shown = ada.notifications(&Paging::first(50)).await.unwrap().items[0].time;
    rig.member("dee").await.set_like(cake.id, true).await.unwrap();
    ada.mark_notifications_read(Some(shown)).await.unwrap();
    assert_eq!(
        told(&rig, "ada").await,
        [("dee".into(), true), ("cy bo".into(), false), ("bo".into(), false)]
    );
}

async fn mention_added_by_an_edit_is_told_and_one_taken_out_is_not(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((ada, board), cy) = (rig.pinner("ada").await, rig.member("cy").await);
    let (bo, pin) = (rig.member("bo").await, rig.pin(&ada, board, "Cake").await);
    let comment = ada.add_comment(pin.id, None, "For @BO").await.unwrap();
    assert_eq!(told(&rig, "bo").await, [("ada".into(), true)]);
    cy.mark_notifications_read(None).await.unwrap();
    assert!(is_forbidden(&bo.edit_comment(comment.id, "Mine now").await));
    ada.edit_comment(comment.id, "For @cy").await.unwrap();
    assert_eq!(
        (told(&rig, "bo").await, told(&rig, "cy").await),
        (vec![], vec![("ada".into(), true)])
    );
    ada.edit_pin(pin.id, PinEdit { comments_off: Some(true), ..PinEdit::default() }).await.unwrap();
    assert!(is_forbidden(&cy.add_comment(pin.id, Some(comment.id), "Thanks").await));
}

async fn comment_hidden_by_a_block_is_in_nobodys_notifications(back_end: BackEnd) {
    let rig = Rig::started(back_end).await;
    let ((ada, board), _) = (rig.pinner("ada").await, rig.member("cy").await);
    let pin = rig.pin(&ada, board, "Cake").await;
    rig.member("bo").await.add_comment(pin.id, None, "Look, @cy").await.unwrap();
    assert_eq!(told(&rig, "cy").await.len(), 1);
    ada.set_block("bo", true).await.unwrap();
    assert_eq!((told(&rig, "ada").await, told(&rig, "cy").await), (vec![], vec![]));
}
