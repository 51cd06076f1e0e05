//! What logs an account in: its key, and its SSH keys.
//!
//! A new key may never reach its owner, so it is only pending at first: it works, and so does the
//! old one. Once the owner has shown that they have it, it is confirmed and every other key dies.

use super::{Credential, Order, Result, Store, orders, sql::Connection};
use crate::protocol::{Digest, Key, PlayerId, Token};

const MAX_SSH_KEYS: i64 = 32;
/// The oldest gives way to a newer one.
const MAX_PENDING_KEYS: i64 = 8;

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
            // The owner now has a way in, so a seat's token must no longer be one.
            db.execute("UPDATE accounts SET confirmed = 1 WHERE id = $1", params![by.player])
                .await?;
        }
        db.commit().await.map(|()| true)
    }

    /// Adds a pending key, and voids the credential of every session. Returns the credential that
    /// goes with the new key, if the old one was good.
    pub async fn add_key(&self, by: Credential, key: Digest) -> Result<Option<Credential>> {
        let mut db = self.pool.begin().await?;
        if !holds(&mut db, by).await? {
            return Ok(None);
        }
        add_pending(&mut db, by.player, key).await?;
        db.execute("UPDATE accounts SET epoch = epoch + 1 WHERE id = $1", params![by.player])
            .await?;
        orders::insert(&mut db, &Order::AccountChanged(by.player)).await?;
        db.commit().await?;
        Ok(Some(Credential { player: by.player, key, epoch: by.epoch + 1 }))
    }

    /// Makes the credential's key the account's only one. Returns whether the credential was good.
    pub async fn confirm_key(&self, by: Credential) -> Result<bool> {
        let mut db = self.pool.begin().await?;
        if !holds(&mut db, by).await? {
            return Ok(false);
        }
        set_only_key(&mut db, by.player, by.key).await?;
        db.commit().await.map(|()| true)
    }

    /// Whether any key is an account's or that of a guest with games, or any token an organiser's.
    pub async fn knows_any(&self, keys: &[Key], tokens: &[Token]) -> Result<bool> {
        let mut db = self.pool.connect().await?;
        let sql = "SELECT id FROM accounts WHERE key_sha256 = $1 OR id = $2 \
                   UNION SELECT account FROM pending_keys WHERE key_sha256 = $1 \
                   UNION SELECT player FROM totals WHERE player = $2";
        for &key in keys {
            let values = params![key.digest(), PlayerId::of_guest(key)];
            if db.row::<(i64,)>(sql, values).await?.is_some() {
                return Ok(true);
            }
        }
        let sql = "SELECT code FROM tournaments WHERE token_sha256 = $1";
        for token in tokens {
            if db.row::<(i64,)>(sql, params![token.digest()]).await?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For the operator.
    pub async fn reset_key(&self, player: PlayerId, key: Digest) -> Result<()> {
        let mut db = self.pool.begin().await?;
        set_only_key(&mut db, player, key).await?;
        db.commit().await
    }
}

/// Whether the credential is good. It stays so until the transaction ends.
pub(super) async fn holds(db: &mut Connection<'_>, by: Credential) -> Result<bool> {
    // The row is locked first, so that the question sees whatever was committed before.
    db.execute("UPDATE accounts SET epoch = epoch WHERE id = $1", params![by.player]).await?;
    let sql = "SELECT count(*) FROM accounts WHERE id = $1 AND epoch = $3 AND (key_sha256 = $2 \
               OR EXISTS (SELECT 1 FROM pending_keys WHERE account = $1 AND key_sha256 = $2))";
    Ok(db.number(sql, params![by.player, by.key, by.epoch]).await? == 1)
}

pub(super) async fn add_pending(
    db: &mut Connection<'_>,
    player: PlayerId,
    key: Digest,
) -> Result<()> {
    let latest = "SELECT coalesce(max(number), 0) FROM pending_keys WHERE account = $1";
    let number = db.number(latest, params![player]).await? + 1;
    let add = "INSERT INTO pending_keys (key_sha256, account, number) VALUES ($1, $2, $3)";
    db.execute(add, params![key, player, number]).await?;
    let make_room = "DELETE FROM pending_keys WHERE account = $1 AND number <= $2";
    db.execute(make_room, params![player, number - MAX_PENDING_KEYS]).await?;
    Ok(())
}

/// If the key is a new one the SSH keys are unlinked, since whoever had the old one may have linked them.
async fn set_only_key(db: &mut Connection<'_>, player: PlayerId, key: Digest) -> Result<()> {
    let replace = "UPDATE accounts SET key_sha256 = $2 WHERE id = $1 AND key_sha256 <> $2";
    if db.execute(replace, params![player, key]).await? {
        db.execute("DELETE FROM ssh_keys WHERE account = $1", params![player]).await?;
    }
    db.execute("UPDATE accounts SET confirmed = 1 WHERE id = $1", params![player]).await?;
    db.execute("DELETE FROM pending_keys WHERE account = $1", params![player]).await?;
    orders::insert(db, &Order::AccountChanged(player)).await?;
    Ok(())
}
