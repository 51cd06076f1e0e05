//! Accounts: a reserved name, a key's digest and a few preferences. A session that has logged in
//! holds a `Credential`, which stops working when its key does or the account's epoch changes. A
//! deleted account is only marked, until `sweep` removes it.

use super::{Order, Result, Store, StoreError, keys, orders, sql::Connection};
use crate::protocol::{Code, Digest, Lang, Name, Person, PlayerId, Progress, Refusal, UnixTime};

/// How long a deleted account can be brought back.
pub const UNDO_DAYS: u8 = 7;

/// How many of an account's latest games show a name that the operator gives it.
const RENAMED_GAMES: i64 = 10_000;

/// A session's right to an account. It lasts while its key works and the account's epoch is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Credential {
    pub player: PlayerId,
    pub key: Digest,
    pub epoch: i64,
}

/// What follows an account from one connection to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    /// In an update, `None` leaves each of these as it is.
    pub lang: Option<Lang>,
    /// Where it last sat down.
    pub table: Option<Code>,
    /// Only in an update. [`Store::progress`] reads it.
    pub progress: Progress,
}

impl Profile {
    pub fn update(&mut self, later: Self) {
        (self.lang, self.table) = (later.lang.or(self.lang), later.table.or(self.table));
        self.progress.update(later.progress);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub name: Name,
    pub credential: Credential,
    pub profile: Profile,
    pub deleted: bool,
    /// Until its owner has shown that they got a key, the guest who made it may register again.
    pub is_confirmed: bool,
    pending_keys: Vec<Digest>,
}

impl Account {
    pub fn accepts(&self, credential: Credential) -> bool {
        let has_key =
            self.credential.key == credential.key || self.pending_keys.contains(&credential.key);
        has_key && self.credential.epoch == credential.epoch
    }

    /// Whether the token or the guest key of the guest who made it still gives that guest.
    pub fn is_open_to_its_guest(&self) -> bool {
        !self.is_confirmed && !self.deleted
    }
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

    /// The account that this key logs in to, even if it is deleted.
    pub async fn account_opened_by(&self, key: Digest) -> Result<Option<Account>> {
        let mut db = self.pool.connect().await?;
        let sql = "SELECT id FROM accounts WHERE key_sha256 = $1 \
                   UNION SELECT account FROM pending_keys WHERE key_sha256 = $1";
        let Some((id,)) = db.row(sql, params![key]).await? else { return Ok(None) };
        account(&mut db, id).await
    }

    /// Whether an account has this name or one like it, or had it until the operator renamed it.
    pub async fn is_known_as(&self, player: PlayerId, name: &Name) -> Result<bool> {
        let mut db = self.pool.connect().await?;
        let sql = "SELECT account FROM account_names WHERE folded = $1 AND account = $2 \
                   UNION SELECT account FROM former_names WHERE folded = $1 AND account = $2";
        for folded in name.keys() {
            if db.row::<(i64,)>(sql, params![folded, player]).await?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub async fn account(&self, player: PlayerId) -> Result<Option<Account>> {
        account(&mut self.pool.connect().await?, player.0).await
    }

    #[cfg(any(feature = "ssh", test))]
    pub async fn account_linked_to(&self, fingerprint: &str) -> Result<Option<Account>> {
        let mut db = self.pool.connect().await?;
        let sql = "SELECT account FROM ssh_keys WHERE fingerprint = $1";
        let Some((id,)) = db.row(sql, params![fingerprint]).await? else { return Ok(None) };
        Ok(account(&mut db, id).await?.filter(|account| !account.deleted))
    }

    /// Once it returns, the account is on disk. Until a key of it is confirmed, the same player can
    /// register again, which adds a pending key.
    pub async fn register(
        &self,
        person: &Person,
        key: Digest,
        profile: Profile,
        now: UnixTime,
    ) -> Result<std::result::Result<Credential, Refusal>> {
        let (player, name) = (person.player, &*person.name);
        let mut db = self.pool.begin().await?;
        let sql = "INSERT INTO accounts (id, name, key_sha256, lang, last_table, created, confirmed) \
                   VALUES ($1, $2, $3, $4, $5, $6, 0) ON CONFLICT (id) DO UPDATE SET name = $2 \
                   WHERE accounts.confirmed = 0 AND accounts.deleted IS NULL \
                   RETURNING key_sha256, epoch";
        let lang = profile.lang.unwrap_or_default().code();
        let values = params![player, name, key, lang, profile.table, now];
        let Some((first_key, epoch)) = db.row::<(String, i64)>(sql, values).await? else {
            return Ok(Err(Refusal::AlreadyRegistered));
        };
        if first_key != String::from(key) {
            keys::add_pending(&mut db, player, key).await?;
        }
        if !reserve_name(&mut db, player, &person.name).await? {
            return Ok(Err(Refusal::NameTaken));
        }
        db.commit().await?;
        Ok(Ok(Credential { player, key, epoch }))
    }

    /// Returns whether the new name was free.
    pub async fn rename(&self, account: &Account, to: &Name) -> Result<bool> {
        let (mut db, player) = (self.pool.begin().await?, account.credential.player);
        db.execute("UPDATE accounts SET name = $2 WHERE id = $1", params![player, &**to]).await?;
        if !reserve_name(&mut db, player, to).await? {
            return Ok(false);
        }
        let sql = "INSERT INTO former_names (folded, account) VALUES {} ON CONFLICT DO NOTHING";
        db.execute_for(sql, account.name.keys().map(|folded| params![folded, player]).collect())
            .await?;
        let sql = "UPDATE seats SET name = $2 WHERE player = $1 AND game IN \
               (SELECT game FROM seats WHERE player = $1 ORDER BY game DESC LIMIT $3)";
        db.execute(sql, params![player, &**to, RENAMED_GAMES]).await?;
        db.commit().await.map(|()| true)
    }

    /// Deletes an account as of a date, or with `None` brings it back. Returns whether the
    /// credential was good.
    pub async fn set_deleted(&self, by: Credential, date: Option<UnixTime>) -> Result<bool> {
        let mut db = self.pool.begin().await?;
        if !keys::holds(&mut db, by).await? {
            return Ok(false);
        }
        db.execute("UPDATE accounts SET deleted = $2 WHERE id = $1", params![by.player, date])
            .await?;
        if date.is_some() {
            orders::insert(&mut db, &Order::AccountChanged(by.player)).await?;
        }
        db.commit().await.map(|()| true)
    }
}

/// Frees the account's earlier name. Returns whether this one was free.
async fn reserve_name(db: &mut Connection<'_>, player: PlayerId, name: &Name) -> Result<bool> {
    db.execute("DELETE FROM account_names WHERE account = $1", params![player]).await?;
    for folded in name.keys() {
        let sql =
            "INSERT INTO account_names (folded, account) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        if !db.execute(sql, params![folded, player]).await? {
            return Ok(false);
        }
    }
    Ok(true)
}

async fn account(db: &mut Connection<'_>, id: i64) -> Result<Option<Account>> {
    type Row = (String, String, i64, i64, String, Option<i64>, Option<UnixTime>, Option<String>);
    // One row for each pending key, so that all the keys are read at one instant.
    let sql = "SELECT name, a.key_sha256, epoch, confirmed, lang, last_table, deleted, p.key_sha256 \
               FROM accounts a LEFT JOIN pending_keys p ON account = id WHERE id = $1";
    let mut rows: Vec<Row> = db.rows(sql, params![id]).await?;
    let pending_keys = rows.iter().filter_map(|(.., key)| Digest::parse(key.as_ref()?)).collect();
    let Some((name, key, epoch, confirmed, lang, table, deleted, _)) = rows.pop() else {
        return Ok(None);
    };
    let key = Digest::parse(&key).ok_or_else(|| StoreError(format!("account {id} is damaged")))?;
    let lang = Lang::from_locale(&lang);
    Ok(Some(Account {
        name: Name::trusted(&name),
        credential: Credential { player: PlayerId(id), key, epoch },
        profile: Profile { lang, table: table.and_then(Code::from_number), ..Profile::default() },
        deleted: deleted.is_some(),
        is_confirmed: confirmed == 1,
        pending_keys,
    }))
}
