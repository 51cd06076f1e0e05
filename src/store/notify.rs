//! PostgreSQL's LISTEN and NOTIFY: each node has a channel, and anyone may send it notes.

use sqlx::postgres::{PgListener, PgNotification};

use super::{
    NodeId, Result, Store, StoreError,
    sql::{Dialect, NETWORK_TIMEOUT, Pool, within},
};

/// In bytes. PostgreSQL refuses 8,000 or more.
pub const MAX_NOTE: usize = 7999;
/// Ends each note that is given to [`Courier::send`]. JSON never holds it.
pub const SEPARATOR: char = '\x1e';

pub fn channel(node: NodeId) -> String {
    format!("laststick_{}", node.0)
}

/// A connection for sending alone, so that no query holds a move up.
pub struct Courier(Pool);

pub struct Ear(PgListener);

impl Store {
    pub fn courier(&self) -> Courier {
        Courier(Pool::new(self.pool.url.clone(), Dialect::Postgres))
    }

    pub async fn listen(&self, node: NodeId) -> Result<Ear> {
        within(NETWORK_TIMEOUT, async {
            let mut listener = PgListener::connect(&self.pool.url).await?;
            listener.eager_reconnect(false);
            listener.listen(&channel(node)).await?;
            Ok(Ear(listener))
        })
        .await
    }
}

impl Courier {
    /// Sends all the notes in order, or none. Each begins with its channel and a space.
    pub async fn send(&self, notes: String) -> Result<()> {
        let sql = "SELECT count(pg_notify(split_part(note, ' ', 1), note)) \
                   FROM unnest(string_to_array($1, chr(30))) AS note WHERE note <> ''";
        self.0.connect().await?.number(sql, params![notes]).await.map(drop)
    }
}

impl Ear {
    /// Silence is an error too, since a lost network gives no other sign. After any error notes
    /// may have been missed, and a new ear is needed.
    pub async fn next(&mut self) -> Result<PgNotification> {
        let note = within(NETWORK_TIMEOUT, self.0.try_recv()).await?;
        note.ok_or_else(|| StoreError::new("the connection was lost"))
    }
}
