//! Who the player is: a guest with any free name, or the holder of an account.

use super::Session;
use crate::{
    backend::{NameHold, with_store_timeout},
    protocol::{Event, Key, Name, Person, PlayerId, Refusal, unix_now},
    store::{Account, Credential, Profile, UNDO_DAYS},
    table::Action,
    text::names,
};

impl Session {
    /// Someone who is logged in becomes a guest by taking another name.
    pub(super) async fn rename(&mut self, wanted: Option<Name>) -> Result<(), Refusal> {
        if let Some(name) = wanted.filter(|name| *name != self.person.name) {
            // The table hears of it, so it is limited like chat.
            if self.is_at_table() {
                self.spend_chat()?;
            }
            if names::is_reserved(&name) {
                return Err(Refusal::NameTaken);
            }
            if names::is_misleading(&name) {
                return Err(Refusal::MisleadingName);
            }
            if self.person.registered {
                self.claim(Person::guest(name)).await?;
                self.client.tell(Event::LoggedOut);
            } else {
                self.claim(Person { name, ..self.person.clone() }).await?;
            }
            self.identify_at_table().await;
        }
        self.welcome();
        Ok(())
    }

    pub(super) async fn register(&mut self) -> Result<(), Refusal> {
        let store = self.backend().store()?;
        if self.person.registered {
            return Err(Refusal::AlreadyRegistered);
        }
        if names::is_reserved(&self.person.name) {
            return Err(Refusal::NameFirst);
        }
        if !self.server.limits.registrations.count(self.source, self.server.now()) {
            return Err(Refusal::TooManyRegistrations);
        }
        let key = Key::random();
        let stored = store.register(&self.person, key.digest(), self.profile(), unix_now());
        if !with_store_timeout(stored).await? {
            return Err(Refusal::NameTaken);
        }
        self.person.registered = true;
        self.credential =
            Some(Box::new(Credential { player: self.person.player, key: key.digest() }));
        self.identify_at_table().await;
        let (name, encrypted) = (self.person.name.clone(), self.peer.encrypted);
        self.client.tell(Event::Registered { name, key, encrypted });
        Ok(())
    }

    /// A right key is never throttled, so sharing an address with a guesser locks nobody out.
    pub(super) async fn log_in(&mut self, name: &Name, key: Key) -> Result<(), Refusal> {
        let store = self.backend().flushed_store().await?;
        let account = with_store_timeout(store.account_named(name)).await?;
        let account = account.filter(|account| account.credential.key == key.digest());
        let account = account.ok_or_else(|| self.wrong_guess(Refusal::BadLogin))?;
        if account.deleted
            && !with_store_timeout(store.set_deleted(account.credential, None)).await?
        {
            return Err(Refusal::BadLogin);
        }
        self.take_account(&account).await;
        if account.deleted {
            self.client.tell(Event::Undeleted);
        }
        self.return_to_seat(&account).await;
        Ok(())
    }

    /// Nothing is stored: the key decides whose games these are, and the name if it is free. Once that
    /// guest has registered, only the account's own key will do.
    pub(super) async fn return_as_guest(&mut self, key: Key) -> Result<(), Refusal> {
        let player = PlayerId::of_guest(key);
        if let Ok(store) = self.backend().store()
            && with_store_timeout(store.has_account(player)).await?
        {
            return Err(Refusal::BadLogin);
        }
        if self.is_at_table() {
            self.spend_chat()?;
        }
        self.take_over_from(Person { player, ..Person::guest(Name::usual_guest(player)) }).await;
        self.has_guest_key = true;
        self.identify_at_table().await;
        self.welcome();
        Ok(())
    }

    /// Logs in the account that this connection's SSH key is linked to, if any. With `greet`,
    /// it then shows their held seat or the menu.
    #[cfg(feature = "ssh")]
    pub async fn log_in_by_ssh_key(&mut self, greet: bool) {
        self.client.lock().begin_reply();
        if let Some(key) = self.peer.ssh_key.clone()
            && let Ok(store) = self.backend().flushed_store().await
            && let Ok(Some(account)) = with_store_timeout(store.account_linked_to(&key)).await
        {
            self.take_account(&account).await;
            if greet {
                self.return_to_seat(&account).await;
            }
        }
        if greet && !self.is_at_table() {
            self.tell_menu();
        }
        if greet {
            self.client.lock().end_reply();
        }
    }

    pub(super) async fn link(&self, linked: bool) -> Result<(), Refusal> {
        let key = self.peer.ssh_key.as_deref().filter(|_| linked);
        if linked && key.is_none() {
            return Err(Refusal::NoSshKey);
        }
        let credential = self.credential()?;
        if !with_store_timeout(self.backend().store()?.link(credential, key)).await? {
            return Err(Refusal::NotLoggedIn);
        }
        self.client.tell(Event::Linked { linked });
        Ok(())
    }

    async fn take_account(&mut self, account: &Account) {
        let Account { name, credential, profile, .. } = account.clone();
        let _always_granted = self
            .claim(Person { player: credential.player, registered: true, ..Person::guest(name) })
            .await;
        self.credential = Some(Box::new(credential));
        self.client.lock().player.preferences.lang = profile.lang;
        self.welcome();
    }

    /// Whoever already has a seat here keeps that one.
    async fn return_to_seat(&mut self, account: &Account) {
        // Every tab of a browser logs in, and must not take the seat from the tab that has it.
        if let Some(code) = account.profile.table.filter(|_| self.seated_at().is_none())
            && self.reclaim(code, self.peer.page.is_some()).await.is_ok()
        {
            return;
        }
        self.identify_at_table().await;
        self.save_profile();
    }

    pub(super) async fn log_out(&mut self) -> Result<(), Refusal> {
        if !self.person.registered {
            return Err(Refusal::NotLoggedIn);
        }
        self.switch_to_new_guest(Event::LoggedOut).await;
        Ok(())
    }

    pub(super) async fn replace_key(&mut self) -> Result<(), Refusal> {
        let (old, key) = (self.credential()?, Key::random());
        if !with_store_timeout(self.backend().store()?.replace_key(old, key.digest())).await? {
            return Err(Refusal::NotLoggedIn);
        }
        self.credential = Some(Box::new(Credential { key: key.digest(), ..old }));
        let (name, encrypted) = (self.person.name.clone(), self.peer.encrypted);
        self.client.tell(Event::NewKey { name, key, encrypted });
        Ok(())
    }

    pub(super) async fn unregister(&mut self) -> Result<(), Refusal> {
        let credential = self.credential()?;
        if !with_store_timeout(self.backend().store()?.set_deleted(credential, Some(unix_now())))
            .await?
        {
            return Err(Refusal::NotLoggedIn);
        }
        self.switch_to_new_guest(Event::Deleted { days: UNDO_DAYS }).await;
        Ok(())
    }

    async fn switch_to_new_guest(&mut self, why: Event) {
        self.become_guest();
        self.client.tell(why);
        self.identify_at_table().await;
        self.welcome();
    }

    fn credential(&self) -> Result<Credential, Refusal> {
        self.backend().store()?;
        self.credential.as_deref().copied().ok_or(Refusal::NotLoggedIn)
    }

    /// Becomes whoever had the seat that was just resumed. If their name has gone to somebody
    /// else meanwhile, the seat gets a new guest's.
    pub(super) async fn take_over_from(&mut self, holder: Person) {
        if self.claim(holder.clone()).await.is_err() {
            let guest = self.server.names.claim_guest_for(holder.player);
            self.replace_person(guest);
            self.identify_at_table().await;
        }
    }

    pub(super) fn become_guest(&mut self) {
        self.replace_person(self.server.names.claim_guest());
    }

    /// Becomes this person, unless their name is another's.
    async fn claim(&mut self, person: Person) -> Result<(), Refusal> {
        // Claimed before the store is asked, since whoever registers a name holds it meanwhile.
        if !self.server.names.claim(&person) {
            return Err(Refusal::NameTaken);
        }
        match self.claim_in_store(&person).await {
            Ok(hold) => {
                self.replace_person(person);
                self.name_hold = hold.map(Box::new);
                Ok(())
            }
            Err(refusal) => {
                self.server.names.release(&person);
                Err(refusal)
            }
        }
    }

    /// A guest's chosen name must be neither another player's account nor in use on another server.
    async fn claim_in_store(&self, person: &Person) -> Result<Option<NameHold>, Refusal> {
        let is_chosen = || !person.registered && !names::is_reserved(&person.name);
        let Some(store) = self.backend().store().ok().filter(|_| is_chosen()) else {
            return Ok(None);
        };
        let hold = self.backend().hold_name(person).await?;
        match with_store_timeout(store.account_named(&person.name)).await? {
            Some(account) if account.credential.player != person.player => Err(Refusal::NameTaken),
            _ => Ok(hold),
        }
    }

    /// The new person's name must have been claimed.
    fn replace_person(&mut self, person: Person) {
        self.name_hold = None;
        self.has_guest_key &= person.player == self.person.player;
        self.client.lock().player.name = Some(person.name.clone());
        self.credential.take_if(|credential| credential.player != person.player);
        self.server.names.release(&std::mem::replace(&mut self.person, person));
    }

    /// Tells the table who is now in this seat.
    pub(super) async fn identify_at_table(&mut self) {
        let _not_seated = self.act(Action::Identify(self.person_with_mutes())).await;
    }

    pub(super) fn person_with_mutes(&self) -> Person {
        Person { mutes: self.client.lock().player.mutes.clone(), ..self.person.clone() }
    }

    fn welcome(&self) {
        let Person { name, registered, .. } = self.person.clone();
        self.client.tell(Event::Welcome { name, registered, lang: self.profile().lang });
    }

    fn profile(&self) -> Profile {
        let lang = self.client.lock().player.preferences.lang;
        Profile { lang, table: self.seated_at() }
    }

    pub(super) fn save_profile(&self) {
        if self.credential.is_some() {
            self.backend().save_profile(self.person.player, self.profile());
        }
    }
}
