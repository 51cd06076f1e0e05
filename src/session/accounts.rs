//! Making an account, logging in to it, and changing it.

use super::{Session, identity::Proof};
use crate::{
    backend::with_store_timeout,
    client::Directive,
    protocol::{Event, Key, Name, Person, Refusal, unix_now},
    store::{Account, Credential, Profile, UNDO_DAYS},
    text::names,
};

impl Session {
    pub(super) async fn register(&mut self) -> Result<(), Refusal> {
        let store = self.backend().store()?;
        if self.person.registered || self.seat_owner.is_some() {
            return Err(Refusal::AlreadyRegistered);
        }
        if names::is_reserved(&self.person.name) {
            return Err(Refusal::NameFirst);
        }
        names::check_choice(&self.person.name, &self.server.config().blocked_names)?;
        self.spend_registration()?;
        let key = if let Some(Proof::Registering(key)) = self.proof.as_deref() {
            *key
        } else {
            Key::random()
        };
        self.proof = Some(Box::new(Proof::Registering(key)));
        with_store_timeout(store.register(&self.person, key.digest(), self.profile(), unix_now()))
            .await??;
        (self.person.registered, self.proof) =
            (true, Some(Box::new(Proof::AccountKey(key.digest()))));
        self.end_other_sessions();
        let progress = self.client.lock().player.progress();
        self.backend().save_profile(self.person.player, Profile { progress, ..Profile::default() });
        self.identify_at_table().await;
        let (name, encrypted) = (self.person.name.clone(), self.peer.encrypted);
        self.client.tell(Event::Registered { name, key, encrypted });
        Ok(())
    }

    pub(super) async fn log_in(&mut self, name: &Name, key: Key) -> Result<(), Refusal> {
        let store = self.backend().flushed_store().await?;
        let account = with_store_timeout(store.account_opened_by(name, key.digest())).await?;
        let mut account = account.ok_or_else(|| self.wrong_secret(Refusal::BadLogin))?;
        self.refuse_if_banned(account.credential.player)?;
        let is_next_key =
            std::mem::replace(&mut account.credential.key, key.digest()) != key.digest();
        if (is_next_key && !with_store_timeout(store.adopt_next_key(account.credential)).await?)
            || (account.deleted
                && !with_store_timeout(store.set_deleted(account.credential, None)).await?)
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

    /// Logs in the account that this connection's SSH key is linked to, if any. With `greet`,
    /// it then shows their held seat or the menu.
    #[cfg(feature = "ssh")]
    pub async fn log_in_by_ssh_key(&mut self, greet: bool) {
        self.client.lock().begin_reply();
        if let Some(key) = self.peer.ssh_key.clone()
            && let Ok(store) = self.backend().flushed_store().await
            && let Ok(Some(account)) = with_store_timeout(store.account_linked_to(&key)).await
            && self
                .refuse_if_banned(account.credential.player)
                .map_err(|ban| self.refuse(ban))
                .is_ok()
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
        self.proof = Some(Box::new(Proof::AccountKey(credential.key)));
        self.client.lock().player.preferences.lang = profile.lang.unwrap_or_default();
        self.welcome();
    }

    /// Whoever already has a seat here keeps that one.
    async fn return_to_seat(&mut self, account: &Account) {
        if let Some(code) = account.profile.table.filter(|_| self.seated_at().is_none()) {
            // Every tab of a browser logs in, and must not take the seat from the tab that has it.
            let _may_be_gone = self.reclaim(code, self.peer.page.is_some()).await;
        }
        self.identify_at_table().await;
        self.save_profile();
    }

    pub(super) async fn log_out(&mut self) -> Result<(), Refusal> {
        if !self.shown_person().registered && self.seat_owner.is_none() {
            return Err(Refusal::NotLoggedIn);
        }
        if self.is_at_table() {
            self.spend_chat()?;
        }
        self.switch_to_new_guest(Event::LoggedOut).await;
        Ok(())
    }

    /// The new key is shown whenever it works, and until then the old one does.
    pub(super) async fn replace_key(&mut self) -> Result<(), Refusal> {
        let (old, key, store) = (self.credential()?, Key::random(), self.backend().store()?);
        self.spend_account_change()?;
        if !with_store_timeout(store.add_next_key(old, key.digest())).await? {
            return Err(Refusal::NotLoggedIn);
        }
        let adopted =
            with_store_timeout(store.adopt_next_key(Credential { key: key.digest(), ..old })).await;
        if adopted == Ok(false) {
            return Err(Refusal::NotLoggedIn);
        }
        self.proof = Some(Box::new(Proof::AccountKey(key.digest())));
        self.end_other_sessions();
        let (name, encrypted) = (self.person.name.clone(), self.peer.encrypted);
        self.client.tell(Event::NewKey { name, key, encrypted, unconfirmed: adopted.is_err() });
        Ok(())
    }

    pub(super) async fn unregister(&mut self) -> Result<(), Refusal> {
        let credential = self.credential()?;
        self.spend_account_change()?;
        if !with_store_timeout(self.backend().store()?.set_deleted(credential, Some(unix_now())))
            .await?
        {
            return Err(Refusal::NotLoggedIn);
        }
        self.end_other_sessions();
        self.switch_to_new_guest(Event::Deleted { days: UNDO_DAYS }).await;
        Ok(())
    }

    /// At once on this server. The other replicas learn of it from the store.
    fn end_other_sessions(&self) {
        let others = self
            .backend()
            .clients
            .of_player(self.person.player)
            .into_iter()
            .filter(|other| other.id != self.client.id);
        others.for_each(|other| other.direct(Directive::CheckAccount));
    }

    async fn switch_to_new_guest(&mut self, why: Event) {
        self.become_guest();
        self.client.tell(why);
        self.identify_at_table().await;
        self.welcome();
    }

    fn credential(&self) -> Result<Credential, Refusal> {
        self.backend().store()?;
        match self.proof.as_deref() {
            Some(&Proof::AccountKey(key)) => Ok(Credential { player: self.person.player, key }),
            _ => Err(Refusal::NotLoggedIn),
        }
    }
}
