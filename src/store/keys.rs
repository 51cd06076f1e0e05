//! What logs an account in: its key, and its SSH keys.
//!
//! A key is replaced in two steps, so that a commit in doubt never locks the owner out. After the
//! first, both keys work. The second voids the old one.

use super::{Credential, Order, Result, Store, orders, sql::Connection};
use crate::protocol::{Digest, PlayerId};

const MAX_SSH_KEYS: i64 = 32;

impl Store {
    /// Links an SSH key, which leaves any other account, or with `None` unlinks them all.
    /// Returns whether the credential was good.
    pub async fn link(&self, by: Credential, fingerprint: Option<&str>) -> Result<bool> {
        let mut db = self.pool.begin().await?;
        if !holds(&mut db, by).await? {
            return Ok(false);
        }
        let make_room = "DELETE FROM ssh_keys WHERE account = $1 AND fingerprint NOT IN \
                         (SELECT fingerprint FROM ssh_keys WHERE account = $1 LIMIT $2)";
        let keep = if fingerprint.is_some() { MAX_SSH_KEYS - 1 } else { 0 };
        db.execute(make_room, params![by.player, keep]).await?;
        if let Some(fingerprint) = fingerprint {
            let sql = "INSERT INTO ssh_keys (fingerprint, account) VALUES ($1, $2) \
                       ON CONFLICT (fingerprint) DO UPDATE SET account = $2";
            db.execute(sql, params![fingerprint, by.player]).await?;
        }
        db.commit().await.map(|()| true)
    }

    /// Returns whether the credential was good.
    pub async fn add_next_key(&self, by: Credential, next: Digest) -> Result<bool> {
        let mut db = self.pool.begin().await?;
        if !holds(&mut db, by).await? {
            return Ok(false);
        }
        let sql = "INSERT INTO next_keys (account, key_sha256) VALUES ($1, $2) \
                   ON CONFLICT (account) DO UPDATE SET key_sha256 = $2";
        db.execute(sql, params![by.player, next]).await?;
        db.commit().await.map(|()| true)
    }

    /// Returns whether `next` was still the account's next key.
    pub async fn adopt_next_key(&self, next: Credential) -> Result<bool> {
        let mut db = self.pool.begin().await?;
        set_key(&mut db, next).await?;
        let sql = "DELETE FROM next_keys WHERE account = $1 AND key_sha256 = $2";
        if !db.execute(sql, params![next.player, next.key]).await? {
            return Ok(false);
        }
        orders::insert(&mut db, &Order::AccountChanged(next.player)).await?;
        db.commit().await.map(|()| true)
    }

    /// For the operator.
    pub async fn reset_key(&self, player: PlayerId, key: Digest) -> Result<()> {
        let mut db = self.pool.begin().await?;
        set_key(&mut db, Credential { player, key }).await?;
        db.execute("DELETE FROM next_keys WHERE account = $1", params![player]).await?;
        orders::insert(&mut db, &Order::AccountChanged(player)).await?;
        db.commit().await
    }
}

/// Whether the credential is good. It stays so until the transaction ends.
async fn holds(db: &mut Connection<'_>, credential: Credential) -> Result<bool> {
    let sql = "UPDATE accounts SET id = id WHERE id = $1 AND key_sha256 = $2";
    db.execute(sql, params![credential.player, credential.key]).await
}

/// Also unlinks the SSH keys, which whoever had the old key may have linked.
async fn set_key(db: &mut Connection<'_>, new: Credential) -> Result<()> {
    db.execute("UPDATE accounts SET key_sha256 = $2 WHERE id = $1", params![new.player, new.key])
        .await?;
    db.execute("DELETE FROM ssh_keys WHERE account = $1", params![new.player]).await.map(drop)
}
