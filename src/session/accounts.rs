//! Logging in to an account and out of it, linking SSH keys to it, and deleting it.

use super::{Session, identity::Proof};
use crate::{
    backend::with_store_timeout,
    client::Directive,
    protocol::{Event, Key, Name, Person, Refusal, unix_now},
    store::{Account, Credential, UNDO_DAYS},
};

impl Session {
    pub(super) async fn log_in(&mut self, name: Option<Name>, key: Key) -> Result<(), Refusal> {
        let store = self.backend().flushed_store().await?;
        let account = with_store_timeout(store.account_opened_by(key.digest())).await?;
        let mut account = account.ok_or_else(|| self.wrong_secret(Refusal::BadLogin))?;
        let player = account.credential.player;
        if let Some(name) = name
            && !with_store_timeout(store.is_known_as(player, &name)).await?
        {
            return Err(self.wrong_secret(Refusal::BadLogin));
        }
        self.refuse_if_banned(player)?;
        let needs_confirming = !account.is_confirmed || account.credential.key != key.digest();
        account.credential.key = key.digest();
        if needs_confirming && !with_store_timeout(store.confirm_key(account.credential)).await? {
            return Err(Refusal::BadLogin);
        }
        if account.deleted
            && !with_store_timeout(store.set_deleted(account.credential, None)).await?
        {
            return Err(Refusal::BadLogin);
        }
        self.take_account(&account).await;
        if needs_confirming {
            self.end_other_sessions();
        }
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
            self.client.send_reply();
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
        (self.proof, self.unconfirmed_key) = (Some(Box::new(Proof::Account(credential))), None);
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
        if !self.person().registered && !self.holds_accounts_seat() {
            return Err(Refusal::NotLoggedIn);
        }
        if self.is_at_table() {
            self.spend_chat()?;
        }
        self.switch_to_new_guest(Event::LoggedOut).await;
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

    /// Those that have no right to the account any more. On this server it is at once, and the other
    /// replicas learn of it from the store.
    pub(super) fn end_other_sessions(&self) {
        for other in self.backend().clients.of_player(self.person().player) {
            if other.id != self.client.id {
                other.direct(Directive::CheckAccount);
            }
        }
    }

    async fn switch_to_new_guest(&mut self, why: Event) {
        self.become_guest();
        self.client.tell(why);
        self.identify_at_table().await;
        self.welcome();
    }

    pub(super) fn credential(&self) -> Result<Credential, Refusal> {
        self.backend().store()?;
        match self.proof.as_deref() {
            Some(&Proof::Account(credential)) => Ok(credential),
            _ => Err(Refusal::NotLoggedIn),
        }
    }
}
