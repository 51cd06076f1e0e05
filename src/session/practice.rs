//! The courses and the daily puzzle, which go on from where the player was.

use super::Session;
use crate::{
    backend::with_store_timeout,
    protocol::{
        Course, DailyTry, Event, Game, LessonChoice, Progress, Refusal, Setup, Verb, unix_now,
    },
    store::Profile,
    table::{Action, Kind},
};

impl Session {
    pub(super) async fn learn(
        &mut self,
        course: Option<Course>,
        choice: LessonChoice,
    ) -> Result<(), Refusal> {
        let current = self.table(|table| table.lesson).flatten();
        let is_step = matches!(choice, LessonChoice::Next | LessonChoice::Back);
        let course =
            course.or(current.filter(|_| is_step).map(|(course, _)| course)).unwrap_or_default();
        // A lesson is worth having even if the store cannot say which is next.
        let progress =
            self.progress().await.unwrap_or_else(|_| self.client.lock().player.progress());
        let latest = progress.lessons[course as usize].unwrap_or(1).clamp(1, Course::LESSONS);
        let kind = match choice {
            LessonChoice::Latest => Kind::course(course, latest),
            LessonChoice::Number(number) => {
                Some(Kind::course(course, number).ok_or(Refusal::Usage { command: Verb::Learn })?)
            }
            LessonChoice::Next => Kind::course(course, latest + 1),
            LessonChoice::Back => Kind::course(course, latest - 1),
        };
        let game = if course == Course::Nim { Game::Nim } else { Game::Sticks };
        self.open(kind.ok_or(Refusal::NoSuchLesson)?, Setup::new(game)).await
    }

    pub(super) async fn daily(&mut self) -> Result<(), Refusal> {
        let so_far = DailyTry::at(unix_now(), self.progress().await?.daily);
        let at_table = self.table(|table| table.token.and(table.daily)).flatten();
        match at_table {
            Some(same) if same.day == so_far.day && self.client.lock().player.is_playing() => {
                self.reclaim_own_seat().await
            }
            _ if so_far.is_finished() => {
                self.client.tell(so_far.end());
                Ok(())
            }
            Some(same) if (same.day, same.begun) == (so_far.day, so_far.begun) => {
                self.act(Action::Rematch).await
            }
            _ => self.open(Kind::Daily(so_far), Setup::new(Game::Nim)).await,
        }
    }

    /// An account's is read each time, since it may have played on another connection.
    async fn progress(&self) -> Result<Progress, Refusal> {
        if self.person.registered {
            let store = self.backend().flushed_store().await?;
            let stored = with_store_timeout(store.progress(self.person.player)).await?;
            self.client.lock().player.recall_progress(stored);
        }
        Ok(self.client.lock().player.progress())
    }

    /// For an account in the store, and for a guest on the page.
    pub(super) fn save_progress(&self) {
        let Some(change) = self.client.lock().player.take_unsaved_progress() else { return };
        if self.person.registered || self.holds_accounts_seat() {
            self.backend().save_profile(
                self.shown_person().player,
                Profile { progress: change, ..Profile::default() },
            );
        }
        if self.peer.page.is_some() {
            let progress = self.client.lock().player.progress();
            self.client.tell(Event::Progress { progress });
        }
    }
}
