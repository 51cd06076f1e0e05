//! One connected player, as tables and the server see them: somewhere to put events.

use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::{Mutex, MutexGuard};

use crate::{
    protocol::{Charset, Event, Farewell},
    text::{Occasion, Page, Screen},
};

/// A door's way of getting pages to a player. No method may wait.
pub trait Wire: Send {
    /// Sends what it can now and keeps the rest, or gives up on a reader who is too far behind.
    fn send(&mut self, page: &Page, charset: Charset);

    /// Ends the connection once all that was sent is delivered.
    fn close(&mut self);

    /// Input that has arrived without its line end, to show again after news.
    fn typed(&self) -> String {
        String::new()
    }
}

/// Unique among this process's connections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

impl ClientId {
    pub fn next() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

pub struct Client<W: ?Sized = dyn Wire> {
    pub id: ClientId,
    output: Mutex<Output<W>>,
}

pub struct Output<W: ?Sized> {
    pub screen: Screen,
    /// While the player's own line is being handled, events gather here for one write.
    reply: Option<Page>,
    pub wire: W,
}

fn now() -> std::time::Instant {
    tokio::time::Instant::now().into_std()
}

impl<W: Wire> Client<W> {
    pub fn new(id: ClientId, screen: Screen, wire: W) -> Self {
        Self { id, output: Mutex::new(Output { screen, reply: None, wire }) }
    }
}

impl<W: Wire + ?Sized> Client<W> {
    /// This lock is a leaf: take no other while holding it.
    pub fn lock(&self) -> MutexGuard<'_, Output<W>> {
        self.output.lock()
    }

    pub fn tell(&self, event: Event) {
        self.deliver([&event]);
    }

    /// Words the events and sends them in one write, or adds them to the reply under way.
    pub fn deliver<'a>(&self, events: impl IntoIterator<Item = &'a Event>) {
        let mut events = events.into_iter().peekable();
        if events.peek().is_none() {
            return;
        }
        let (output, now) = (&mut *self.lock(), now());
        if let Some(page) = &mut output.reply {
            return events.for_each(|event| output.screen.show(event, now, page));
        }
        let mut news = output.screen.new_page(Occasion::News);
        events.for_each(|event| output.screen.show(event, now, &mut news));
        let typed = output.wire.typed();
        output.send(news, &typed, now);
    }

    /// Says goodbye, once, and ends the connection.
    pub fn dismiss(&self, reason: Farewell) {
        if !self.lock().screen.is_closing() {
            self.tell(Event::Bye { reason });
        }
    }
}

impl<W: Wire + ?Sized> Output<W> {
    pub fn begin_reply(&mut self) {
        self.reply.get_or_insert_with(|| self.screen.new_page(Occasion::Reply));
    }

    /// Whether the line being handled was typed during a pause, or before news that has since come.
    pub fn is_out_of_date(&self) -> bool {
        self.screen.is_paused() || self.reply.as_ref().is_some_and(|page| !page.is_empty())
    }

    pub fn end_reply(&mut self) {
        if let Some(page) = self.reply.take() {
            self.send(page, "", now());
        }
    }

    fn send(&mut self, mut page: Page, typed: &str, now: std::time::Instant) {
        self.screen.finish(&mut page, typed, now);
        if !page.is_empty() {
            self.wire.send(&page, self.screen.preferences.wire_charset());
        }
        if self.screen.is_closing() {
            self.wire.close();
        }
    }
}
