//! PostgreSQL's LISTEN and NOTIFY. Each node listens on a channel of its own.
//!
//! PostgreSQL lets any role listen and send on any channel whose name it knows. So each name ends
//! in a secret from the `secrets` table. The database itself joins the two, which keeps the secret
//! out of the statements that `pg_stat_activity` and the database's log show.

use sqlx::{
    AssertSqlSafe,
    postgres::{PgListener, PgNotification},
};

use super::PostgresStore;
use crate::store::{
    NodeId, Result, StoreError,
    sql::{Dialect, NETWORK_TIMEOUT, NEVER_IDLE, Pool, with_timeout},
};

/// In bytes. PostgreSQL refuses 8,000 or more.
pub const MAX_PAYLOAD: usize = 7999;
/// Ends each payload that is given to [`NotifySender::send`]. JSON never holds it.
pub const SEPARATOR: char = '\x1e';

/// A channel's name, less the secret. With its 32 characters, it fits PostgreSQL's limit of 63.
pub fn channel(node: NodeId) -> String {
    format!("laststick_{}", node.0)
}

/// A connection for sending alone, so that no query holds a move up.
pub struct NotifySender(Pool);

pub struct NotifyListener(PgListener);

impl PostgresStore {
    pub fn sender(&self) -> NotifySender {
        NotifySender(Pool::new(self.pool().url.clone(), Dialect::Postgres))
    }

    pub async fn listen(&self, node: NodeId) -> Result<NotifyListener> {
        let new_secret = async { format!("{:032x}", rand::random::<u128>()) };
        self.0.secret("channels", new_secret).await?;
        // LISTEN takes no expression, so a block of PL/pgSQL puts the statement together.
        let listen = format!(
            "DO $$ BEGIN EXECUTE format('LISTEN %I', '{}' || \
             (SELECT '_' || value FROM secrets WHERE name = 'channels')); END $$",
            channel(node)
        );
        with_timeout(NETWORK_TIMEOUT, async {
            let mut listener = PgListener::connect(&self.pool().url).await?;
            listener.eager_reconnect(false);
            sqlx::raw_sql(NEVER_IDLE).execute(&mut listener).await?;
            sqlx::raw_sql(AssertSqlSafe(listen)).execute(&mut listener).await?;
            Ok(NotifyListener(listener))
        })
        .await
    }
}

impl NotifySender {
    /// Sends all the payloads in order, or none. Each begins with its channel and a space.
    pub async fn send(&self, payloads: String) -> Result<()> {
        let sql = "SELECT count(pg_notify(split_part(payload, ' ', 1) || \
                   (SELECT '_' || value FROM secrets WHERE name = 'channels'), payload)) \
                   FROM unnest(string_to_array($1, chr(30))) AS payload WHERE payload <> ''";
        self.0.connect().await?.number(sql, params![payloads]).await.map(drop)
    }
}

impl NotifyListener {
    /// Silence is an error too, since a lost network gives no other sign. After any error
    /// notifications may have been missed, and a new listener is needed.
    pub async fn next(&mut self) -> Result<PgNotification> {
        let notification = with_timeout(NETWORK_TIMEOUT, self.0.try_recv()).await?;
        notification.ok_or_else(|| StoreError::new("the connection was lost"))
    }
}
