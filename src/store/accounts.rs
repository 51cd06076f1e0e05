//! Accounts: a reserved name, a key's digest and a few preferences.

use super::{Result, Store, StoreError, sql::Connection};
use crate::protocol::{Code, Digest, Lang, Name, Person, PlayerId, UnixTime};

/// How long a deleted account can be brought back.
pub const UNDO_DAYS: u8 = 7;

const MAX_SSH_KEYS: i64 = 32;

/// The right to change an account. Replacing the key voids every earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Credential {
    pub player: PlayerId,
    pub key: Digest,
}

/// What follows an account from one connection to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub lang: Lang,
    /// Where it last sat down. `None` in an update leaves that as it is.
    pub table: Option<Code>,
}

impl Profile {
    pub fn update(&mut self, later: Self) {
        *self = Self { table: later.table.or(self.table), ..later };
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub name: Name,
    pub credential: Credential,
    pub profile: Profile,
    pub deleted: bool,
}

impl Store {
    /// The account that has this name or one like it, even if it is deleted.
    pub async fn account_named(&self, name: &Name) -> Result<Option<Account>> {
        let mut db = self.pool.connect().await?;
        for folded in name.keys() {
            let sql = "SELECT account FROM account_names WHERE folded = $1";
            if let Some((id,)) = db.row(sql, params![folded]).await? {
                return account(&mut db, id).await;
            }
        }
        Ok(None)
    }

    pub async fn has_account(&self, player: PlayerId) -> Result<bool> {
        Ok(account(&mut self.pool.connect().await?, player.0).await?.is_some())
    }

    #[cfg(any(feature = "ssh", test))]
    pub async fn account_linked_to(&self, fingerprint: &str) -> Result<Option<Account>> {
        let mut db = self.pool.connect().await?;
        let sql = "SELECT account FROM ssh_keys WHERE fingerprint = $1";
        let Some((id,)) = db.row(sql, params![fingerprint]).await? else { return Ok(None) };
        Ok(account(&mut db, id).await?.filter(|account| !account.deleted))
    }

    /// Links an SSH key, which leaves any other account, or with `None` unlinks them all.
    /// Returns whether the credential was good.
    pub async fn link(&self, by: Credential, fingerprint: Option<&str>) -> Result<bool> {
        let mut db = self.pool.begin().await?;
        let check = "UPDATE accounts SET id = id WHERE id = $1 AND key_sha256 = $2";
        if !db.execute(check, params![by.player, by.key]).await? {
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

    /// Returns whether the name was free. Once it returns, the account is on disk.
    ///
    /// A player whose first try was stored but never confirmed gets the new key instead.
    pub async fn register(
        &self,
        person: &Person,
        key: Digest,
        profile: Profile,
        now: UnixTime,
    ) -> Result<bool> {
        let (player, name) = (person.player, &*person.name);
        let mut db = self.pool.begin().await?;
        db.execute("DELETE FROM account_names WHERE account = $1", params![player]).await?;
        for folded in person.name.keys() {
            let sql = "INSERT INTO account_names (folded, account) \
                VALUES ($1, $2) ON CONFLICT DO NOTHING";
            if !db.execute(sql, params![folded, player]).await? {
                return Ok(false);
            }
        }
        let sql = "INSERT INTO accounts (id, name, key_sha256, lang, last_table, created) \
            VALUES ($1, $2, $3, $4, $5, $6) \
                   ON CONFLICT (id) DO UPDATE SET name = $2, key_sha256 = $3, deleted = NULL";
        db.execute(sql, params![player, name, key, profile.lang.code(), profile.table, now])
            .await?;
        db.commit().await.map(|()| true)
    }

    /// Also unlinks the SSH keys, which whoever had the old key may have linked. Returns whether
    /// the credential was good.
    pub async fn replace_key(&self, old: Credential, new: Digest) -> Result<bool> {
        let mut db = self.pool.begin().await?;
        let sql = "UPDATE accounts SET key_sha256 = $3 WHERE id = $1 AND key_sha256 = $2";
        let replaced = db.execute(sql, params![old.player, old.key, new]).await?;
        if replaced {
            db.execute("DELETE FROM ssh_keys WHERE account = $1", params![old.player]).await?;
        }
        db.commit().await.map(|()| replaced)
    }

    /// Deletes an account as of a date, or with `None` brings it back. Returns whether the
    /// credential was good.
    pub async fn set_deleted(&self, by: Credential, date: Option<UnixTime>) -> Result<bool> {
        let mut db = self.pool.begin().await?;
        let sql = "UPDATE accounts SET deleted = $3 WHERE id = $1 AND key_sha256 = $2";
        let changed = db.execute(sql, params![by.player, by.key, date]).await?;
        db.commit().await.map(|()| changed)
    }
}

async fn account(db: &mut Connection<'_>, id: i64) -> Result<Option<Account>> {
    type Row = (String, String, String, Option<i64>, Option<UnixTime>);
    let sql = "SELECT name, key_sha256, lang, last_table, deleted FROM accounts WHERE id = $1";
    let Some((name, key, lang, table, deleted)) = db.row::<Row>(sql, params![id]).await? else {
        return Ok(None);
    };
    let key = Digest::parse(&key).ok_or_else(|| StoreError(format!("account {id} is damaged")))?;
    let lang = Lang::from_locale(&lang).unwrap_or_default();
    Ok(Some(Account {
        name: Name::trusted(&name),
        credential: Credential { player: PlayerId(id), key },
        profile: Profile { lang, table: table.and_then(Code::from_number) },
        deleted: deleted.is_some(),
    }))
}
