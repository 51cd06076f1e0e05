//! JSON mode is sent no views, so `laststick bot` works out from the events the little that it needs.

use crate::{
    player::{Introduction, TableView},
    protocol::{Course, Event, GameChoice, LessonView, RoundView, Scene, TournamentView, View},
};

/// The view that the table would send after this event. `None` if the last one will do.
pub fn after(event: &Event, table: &TableView) -> Option<View> {
    match event {
        Event::Entered(info) => Some(View::of_tournament(TournamentView::new(info))),
        Event::Start(start) => {
            let mut round = RoundView::at_start(start);
            if table.introduction == Some(Introduction::Lesson) {
                // The bot's words depend only on there being one.
                round.lesson = Some(LessonView { course: Course::default(), number: 1, of: 1 });
            }
            let game = GameChoice { game: start.game, rules: Some(start.rules) };
            let tournament = table.view.as_ref().and_then(|view| view.tournament);
            Some(View { tournament, ..View::new(start.code, game, Scene::Round(round)) })
        }
        Event::StandIn { .. } | Event::Renamed { .. } => {
            let mut view = table.view.clone()?;
            let Scene::Round(round) = &mut view.scene else { return None };
            for (place, player) in (0..).zip(&mut round.players) {
                match event {
                    Event::StandIn { seat, .. } if *seat == place => player.bot = true,
                    Event::Renamed { from, to } if *from == player.name => player.name = to.clone(),
                    _ => {}
                }
            }
            Some(view)
        }
        _ => None,
    }
}
