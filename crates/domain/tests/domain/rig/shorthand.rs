//! Short ways to set a scene, and to read lists to their end.

use std::{
    net::{IpAddr, Ipv4Addr},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use pinloft_domain::*;

use super::Rig;

/// Only ever counted against a limit.
pub const CLIENT: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));

pub fn account(username: &str, email: &str) -> NewAccount {
    let (username, email) = (Username::parse(username).unwrap(), Email::parse(email).unwrap());
    NewAccount { username, email, password: None }
}

pub fn account_of(username: &str) -> NewAccount {
    account(username, &format!("{username}@example.com"))
}

impl Rig {
    /// As they are now, like a new request. The account is made if there is none.
    pub async fn member(&self, username: &str) -> Member {
        match self.site.act_as(username).await {
            Ok(member) => member,
            Err(_) => self.site.add_user(account_of(username), false).await.unwrap(),
        }
    }

    /// Accounts land on shards at random, so they are made until one lands on this shard.
    pub async fn member_on(&self, shard: u16) -> Member {
        static ACCOUNTS: AtomicUsize = AtomicUsize::new(0);
        loop {
            let member = self.member(&format!("account{}", ACCOUNTS.fetch_add(1, Relaxed))).await;
            if member.id().shard().0 == shard {
                return member;
            }
        }
    }

    pub async fn admin(&self) -> Member {
        self.site.add_user(account_of("admin"), true).await.unwrap()
    }

    pub async fn stranger(&self) -> Viewer {
        self.site.stranger().await.unwrap()
    }

    /// A member with a new board, which has the member's name.
    pub async fn pinner(&self, username: &str) -> (Member, Id<Board>) {
        let member = self.member(username).await;
        let board = board(&member, username).await;
        (member, board)
    }

    /// A pin of a picture that no other has.
    pub async fn pin(&self, member: &Member, board: Id<Board>, title: &str) -> PinView {
        static PICTURES: AtomicUsize = AtomicUsize::new(0);
        let upload = self.upload(PICTURES.fetch_add(1, Relaxed));
        let text = PinText { title: title.into(), ..PinText::default() };
        member.create_pin(upload, on(board), text).await.unwrap()
    }
}

pub async fn board(member: &Member, name: &str) -> Id<Board> {
    member.create_board(NewBoard { name: name.into(), ..NewBoard::default() }).await.unwrap().id
}

pub async fn set_secret(member: &Member, board: Id<Board>, secret: bool) -> Result<()> {
    member.edit_board(board, BoardEdit { secret: Some(secret), ..BoardEdit::default() }).await?;
    Ok(())
}

pub fn on(board: Id<Board>) -> Destination {
    Destination { board, section: None }
}

pub fn titles(pins: &[PinView]) -> Vec<&str> {
    pins.iter().map(|pin| pin.text.title.as_str()).collect()
}

/// A whole list, read in pages small enough that most lists need several.
pub async fn every<T>(page: impl AsyncFn(&Paging) -> Result<Page<T>>) -> Vec<T> {
    let (mut items, mut bookmark) = (Vec::new(), None);
    loop {
        let next = page(&Paging::new(bookmark, 7).unwrap()).await.unwrap();
        items.extend(next.items);
        bookmark = next.bookmark;
        if bookmark.is_none() {
            return items;
        }
    }
}

pub fn is_missing<T>(result: &Result<T>) -> bool {
    matches!(result, Err(Error::NotFound(_)))
}

pub fn is_forbidden<T>(result: &Result<T>) -> bool {
    matches!(result, Err(Error::Forbidden(_)))
}

/// Every object of a type, whoever may see it.
pub async fn stored<T: pinloft_store::Object>(store: &pinloft_store::Store) -> Vec<Stored<T>> {
    let mut all = Vec::new();
    for shard in store.shards() {
        let ids = store.scan(Id::new(shard, 0), u16::MAX).await.unwrap();
        all.extend(store.get_many(&ids).await.unwrap().into_iter().flatten());
    }
    all
}
