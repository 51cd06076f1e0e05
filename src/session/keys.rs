//! Giving out an account's key, by `register` or `newkey`. The line may drop before the answer
//! arrives, so a new key changes nothing for good until its owner is known to have it: they log in
//! with it, or send a line after the answer was written.

use super::{Session, identity::Proof};
use crate::{
    backend::with_store_timeout,
    protocol::{Event, Key, Refusal, unix_now},
    store::Profile,
    text::names,
};

/// A key that this connection was given, and that is not yet confirmed.
#[derive(Clone, Copy)]
pub struct UnconfirmedKey {
    replaces_another: bool,
    /// No line that was sent ahead of the answer is left, so the next one shows that it was read.
    next_line_confirms: bool,
}

impl Session {
    pub(super) async fn register(&mut self) -> Result<(), Refusal> {
        let store = self.backend().store()?;
        if self.person().registered || self.holds_accounts_seat() {
            return Err(Refusal::AlreadyRegistered);
        }
        if self.identity().seat_owner.is_some() {
            return Err(Refusal::NameTaken);
        }
        if names::is_reserved(&self.person().name) {
            return Err(Refusal::NameFirst);
        }
        names::check_choice(&self.person().name, &self.server.config().blocked_names)?;
        self.spend_registration()?;
        let key = Key::random();
        let person = self.person();
        let registering = store.register(&person, key.digest(), self.profile(), unix_now());
        let credential = with_store_timeout(registering).await??;
        self.change_identity(|identity| identity.person.registered = true);
        self.proof = Some(Box::new(Proof::Account(credential)));
        self.unconfirmed_key =
            Some(UnconfirmedKey { replaces_another: false, next_line_confirms: false });
        let progress = self.client.lock().player.progress();
        self.backend()
            .save_profile(self.person().player, Profile { progress, ..Profile::default() });
        self.identify_at_table().await;
        let (name, encrypted) = (self.person().name, self.peer.encrypted);
        self.client.tell(Event::Registered { name, key, encrypted });
        Ok(())
    }

    pub(super) async fn replace_key(&mut self) -> Result<(), Refusal> {
        let (old, key, store) = (self.credential()?, Key::random(), self.backend().store()?);
        self.spend_account_change()?;
        let new = with_store_timeout(store.add_key(old, key.digest())).await?;
        self.proof = Some(Box::new(Proof::Account(new.ok_or(Refusal::NotLoggedIn)?)));
        self.unconfirmed_key =
            Some(UnconfirmedKey { replaces_another: true, next_line_confirms: false });
        self.end_other_sessions();
        let (name, encrypted) = (self.person().name, self.peer.encrypted);
        self.client.tell(Event::NewKey { name, key, encrypted, unconfirmed: true });
        Ok(())
    }

    /// Whether the session must be told when no input is waiting; see [`Session::note_no_input`].
    pub fn has_unconfirmed_key(&self) -> bool {
        self.unconfirmed_key.is_some()
    }

    /// Call it just before a reply is written, if no input is waiting to be read.
    pub fn note_no_input(&mut self) {
        if let Some(key) = &mut self.unconfirmed_key {
            key.next_line_confirms = true;
        }
    }

    /// Call it when a line has come. If the store fails, a later line tries again.
    pub(super) async fn confirm_key_if_read(&mut self) {
        let Some(UnconfirmedKey { replaces_another, next_line_confirms: true }) =
            self.unconfirmed_key
        else {
            return;
        };
        let (Ok(store), Ok(credential)) = (self.backend().store(), self.credential()) else {
            return;
        };
        // Otherwise every move would wait for a store that is known to fail.
        if !self.backend().is_saving() {
            return;
        }
        let Ok(is_confirmed) = with_store_timeout(store.confirm_key(credential)).await else {
            return;
        };
        self.unconfirmed_key = None;
        self.end_other_sessions();
        let is_json = self.client.lock().player.preferences.json;
        if is_confirmed && replaces_another && !is_json {
            self.client.tell(Event::KeyConfirmed);
        }
    }
}
