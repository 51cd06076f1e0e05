//! Accounts: a reserved name, a key's digest and a few preferences.

use super::{Order, Result, Store, StoreError, orders, sql::Connection};
use crate::protocol::{Code, Digest, Lang, Name, Person, PlayerId, Progress, Refusal, UnixTime};

/// How long a deleted account can be brought back.
pub const UNDO_DAYS: u8 = 7;

/// How many of an account's latest games show a name that the operator gives it.
const RENAMED_GAMES: i64 = 10_000;

/// The right to change an account. Replacing the key voids every earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Credential {
    pub player: PlayerId,
    pub key: Digest,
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
    next_key: Option<Digest>,
}

impl Account {
    pub fn is_opened_by(&self, key: Digest) -> bool {
        self.credential.key == key || self.next_key == Some(key)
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

    /// The account that this name and key log in to, even if it is deleted or has another name now.
    pub async fn account_opened_by(&self, name: &Name, key: Digest) -> Result<Option<Account>> {
        let mut db = self.pool.connect().await?;
        let sql = "SELECT account FROM account_names WHERE folded = $1 \
               UNION SELECT account FROM former_names WHERE folded = $1";
        for folded in name.keys() {
            for (id,) in db.rows(sql, params![folded]).await? {
                if let Some(account) = account(&mut db, id).await?.filter(|it| it.is_opened_by(key))
                {
                    return Ok(Some(account));
                }
            }
        }
        Ok(None)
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

    /// Once it returns, the account is on disk. Safe to repeat with the same key, and no other.
    pub async fn register(
        &self,
        person: &Person,
        key: Digest,
        profile: Profile,
        now: UnixTime,
    ) -> Result<std::result::Result<(), Refusal>> {
        let (player, name) = (person.player, &*person.name);
        let mut db = self.pool.begin().await?;
        let sql = "INSERT INTO accounts (id, name, key_sha256, lang, last_table, created) \
               VALUES ($1, $2, $3, $4, $5, $6) \
               ON CONFLICT (id) DO UPDATE SET name = $2 WHERE accounts.key_sha256 = $3";
        if !db
            .execute(
                sql,
                params![
                    player,
                    name,
                    key,
                    profile.lang.unwrap_or_default().code(),
                    profile.table,
                    now
                ],
            )
            .await?
        {
            return Ok(Err(Refusal::AlreadyRegistered));
        }
        if !reserve_name(&mut db, player, &person.name).await? {
            return Ok(Err(Refusal::NameTaken));
        }
        orders::insert(&mut db, &Order::AccountChanged(player)).await?;
        db.commit().await.map(Ok)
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
        let sql = "UPDATE accounts SET deleted = $3 WHERE id = $1 AND key_sha256 = $2";
        let changed = db.execute(sql, params![by.player, by.key, date]).await?;
        if changed && date.is_some() {
            orders::insert(&mut db, &Order::AccountChanged(by.player)).await?;
        }
        db.commit().await.map(|()| changed)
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
    type Row = (String, String, String, Option<i64>, Option<UnixTime>, Option<String>);
    let sql = "SELECT name, a.key_sha256, lang, last_table, deleted, n.key_sha256 \
               FROM accounts a LEFT JOIN next_keys n ON account = id WHERE id = $1";
    let Some((name, key, lang, table, deleted, next_key)) = db.row::<Row>(sql, params![id]).await?
    else {
        return Ok(None);
    };
    let key = Digest::parse(&key).ok_or_else(|| StoreError(format!("account {id} is damaged")))?;
    let lang = Lang::from_locale(&lang);
    Ok(Some(Account {
        name: Name::trusted(&name),
        credential: Credential { player: PlayerId(id), key },
        profile: Profile { lang, table: table.and_then(Code::from_number), ..Profile::default() },
        deleted: deleted.is_some(),
        next_key: next_key.as_deref().and_then(Digest::parse),
    }))
}
