//! What only replicas need, and only PostgreSQL has: leases, a shared directory, and notifications.
//! These are methods of `PostgresStore`, so that they cannot be called on a SQLite store. Skip this
//! folder if you run one server.

mod connect;
mod directory;
mod import;
mod leases;
mod notify;

use std::sync::Arc;

use self::connect::with_advice;
pub(super) use self::{connect::pool, leases::latest_renewal};
pub use self::{
    directory::Owner,
    import::import,
    leases::{Committed, LEASE, Roster},
    notify::{MAX_PAYLOAD, NotifyListener, NotifySender, SEPARATOR, channel},
};
pub use super::sql::Lane;
use super::{
    Result, Store, StoreError, migrations,
    sql::{Dialect, Pool},
};

/// A [`Store`] that is known to be PostgreSQL.
#[derive(Clone)]
pub struct PostgresStore(Arc<Store>);

pub(super) async fn open(url: &str) -> Result<Store> {
    let pool = pool(url).await?;
    let sql = "SELECT count(*) WHERE current_setting('server_encoding') IN ('UTF8', 'SQL_ASCII')";
    if pool.connect().await.map_err(with_advice)?.number(sql, params![]).await? == 0 {
        return Err(StoreError::new("it cannot hold every name. Create it with ENCODING UTF8"));
    }
    let format_found = migrations::migrate(&pool).await.map_err(with_advice)?;
    super::log_opening(&crate::config::StoreUrl::Postgres(url.into()).to_string(), format_found);
    Ok(Store { pool, lock: None })
}

impl PostgresStore {
    pub fn of(store: &Arc<Store>) -> Option<Self> {
        (store.pool.dialect == Dialect::Postgres).then(|| Self(store.clone()))
    }

    fn pool(&self) -> &Pool {
        &self.0.pool
    }
}
