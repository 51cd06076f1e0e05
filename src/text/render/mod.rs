//! From [`Event`]s to what one player reads, as text or as JSON.

/// The message with this id, in the pen's language: `tr!(pen, id, count = 2)`.
macro_rules! tr {
    ($pen:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::catalog::message($pen.lang, $id, &[$((stringify!($name), $value.into())),*])
    };
}

/// The same as [`Words`](super::template::Words), for a message that every move needs.
macro_rules! quick_tr {
    ($lang:expr, $id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        (move |out: &mut String| {
            use $crate::text::template::Template;
            static TEMPLATES: std::sync::LazyLock<[Template; 3]> =
                std::sync::LazyLock::new(|| Template::in_each_language($id, &[$(stringify!($name)),*]));
            TEMPLATES[$lang as usize].write(&[$(&$value),*], out)
        })
    };
}

mod coach;
mod json;
mod lobby;
mod pen;
mod picture;
mod prompt;
mod records;
mod refusal;
mod round;
mod view;

use std::time::{Duration, Instant};

pub use pen::Page;

use self::{
    pen::{Pen, Tone},
    view::{Scene, View},
};
use crate::protocol::{
    Dismissal, Event, Lang, Name, Preference, Preferences, Question, Refusal, Start, Token,
};

const DEFAULT_WIDTH: u16 = 80;
const MAX_MUTED: usize = 32;
const LOSSES_BEFORE_TIP: u8 = 3;
/// After waiting this long for another human, a player has probably looked away.
const BELL_AFTER: Duration = Duration::from_secs(15);

/// What a client has reported about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terminal {
    pub color: bool,
    /// Whether it is known to insert rows and restore the cursor as a VT102 does.
    pub cursor: bool,
    pub width: Option<u16>,
}

impl Terminal {
    /// What a terminal type such as `XTERM-256COLOR` promises. MUD clients name themselves here,
    /// and draw colour but not cursor movement.
    pub fn named(name: &str) -> Self {
        const FULL: [&str; 13] = [
            "xterm",
            "screen",
            "tmux",
            "putty",
            "linux",
            "rxvt",
            "vt102",
            "vt2",
            "alacritty",
            "foot",
            "st-",
            "konsole",
            "wezterm",
        ];
        let name = name.to_ascii_lowercase();
        let color = !matches!(name.as_str(), "" | "dumb" | "unknown");
        Self { color, cursor: FULL.iter().any(|family| name.starts_with(family)), width: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// On the server. The question has a row of its own above a prompt that never changes, so
    /// news can go in above whatever is being typed.
    Online,
    /// `laststick play`: the fewest words, and the answer on the question's line.
    Dialogue,
}

/// Why a page is being written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// The player has just pressed Enter.
    Reply,
    /// Something happened while they may be typing.
    News,
}

/// One player's preferences, and as much of their game as it takes to word the next event.
#[derive(Debug)]
pub struct Screen {
    pub preferences: Preferences,
    pub terminal: Terminal,
    /// For the seat that the player has, or is about to take.
    pub token: Option<Token>,
    /// Whether JSON events come with their words, for a page that has none of its own.
    pub narrates: bool,
    style: Style,
    view: View,
    muted: Vec<Name>,
    losses_to_bots: u8,
    /// Whether the cursor stands after a prompt.
    at_prompt: bool,
    last_reply: Option<Instant>,
}

impl Screen {
    pub fn new(style: Style, preferences: Preferences) -> Self {
        Self {
            preferences,
            terminal: Terminal::default(),
            token: None,
            narrates: false,
            style,
            view: View::default(),
            muted: Vec::new(),
            losses_to_bots: 0,
            at_prompt: false,
            last_reply: None,
        }
    }

    /// Why the table has sent the player back to the menu, if it has since the last call.
    pub fn take_dismissal(&mut self) -> Option<Dismissal> {
        self.view.dismissal.take()
    }

    /// The token that the player has been shown for their seat.
    pub fn shown_token(&self) -> Option<Token> {
        self.token.filter(|token| self.view.seated_at == Some(token.code()))
    }

    /// Whether the player has a seat in a round that is running.
    pub fn is_playing(&self) -> bool {
        self.view.round().is_some_and(|round| round.turn.is_some() && round.plays())
    }

    pub fn is_at_table(&self) -> bool {
        !matches!(self.view.scene, Scene::Menu)
    }

    pub fn is_paused(&self) -> bool {
        self.view.is_paused
    }

    /// The question that the line just typed may answer. It is not asked again.
    pub fn take_question(&mut self) -> Option<Question> {
        self.view.question.take()
    }

    /// Whether the player has been told goodbye.
    pub fn is_closing(&self) -> bool {
        self.view.is_closing
    }

    pub fn can_mute(&self) -> bool {
        self.muted.len() < MAX_MUTED
    }

    /// The `rules` of the table the player is at.
    pub fn rules_event(&self) -> Option<Event> {
        self.view.rules_event()
    }

    /// Makes the next prompt say again what the player is waiting for.
    pub fn repeat_prompt(&mut self) {
        self.view.changed = true;
    }

    pub fn new_page(&self, occasion: Occasion, line_end: &'static str) -> Page {
        let inserts =
            self.terminal.cursor && self.style == Style::Online && !self.preferences.plain;
        Page::new(occasion, inserts && self.at_prompt, line_end)
    }

    pub fn show(&mut self, event: &Event, now: Instant, page: &mut Page) {
        match (event, self.token) {
            (Event::Start(start), resume @ Some(_)) => {
                let start = Start { resume, ..Start::clone(start) };
                self.write(&Event::Start(Box::new(start)), now, page);
            }
            (&Event::Table { code, game, rules, .. }, resume) => {
                self.write(&Event::Table { code, resume, game, rules }, now, page);
            }
            _ => self.write(event, now, page),
        }
    }

    fn write(&mut self, event: &Event, now: Instant, page: &mut Page) {
        let was_json = self.preferences.json;
        if self.view.is_closing || !self.note(event) {
            return;
        }
        if self.preferences.json {
            if !was_json {
                page.text.push_str(page.line_end);
            }
            json::write(event, &self.view, self.preferences.lang, self.narrates, page);
        } else {
            describe(event, &self.view, &mut self.pen(page));
        }
        let lost_to_bots = self.view.observe(event, now);
        if lost_to_bots && self.style == Style::Online {
            self.losses_to_bots = self.losses_to_bots.saturating_add(1);
            if self.losses_to_bots == LOSSES_BEFORE_TIP {
                self.show(&Event::Tip, now, page);
            }
        }
    }

    /// Applies an event that changes the screen itself. Returns whether to show the event.
    fn note(&mut self, event: &Event) -> bool {
        match event {
            Event::Chat { name, .. } => return !self.muted.iter().any(|muted| muted.matches(name)),
            Event::Paused => return !self.view.is_paused,
            Event::Muted { name, muted } => {
                self.muted.retain(|other| !other.matches(name));
                self.muted.extend(muted.then(|| name.clone()));
            }
            Event::Renamed { from, to } => {
                if let Some(muted) = self.muted.iter_mut().find(|muted| muted.matches(from)) {
                    *muted = to.clone();
                }
            }
            Event::Hello { .. } => self.preferences.set(Preference::Json(true)),
            Event::Setting(preference) => self.preferences.set(*preference),
            // Whoever has found the course needs no tip.
            Event::Lesson { .. } => self.losses_to_bots = LOSSES_BEFORE_TIP,
            _ => {}
        }
        true
    }

    /// Ends the page with the prompt. `typed` is input that has arrived without its Enter.
    pub fn finish(&mut self, page: &mut Page, typed: &str, now: Instant) {
        let changed = std::mem::take(&mut self.view.changed);
        let news = page.occasion == Occasion::News;
        if self.preferences.json || self.view.is_closing || (news && page.is_empty() && !changed) {
            return;
        }
        let waited_long = self.last_reply.is_some_and(|then| now - then >= BELL_AFTER);
        if !news {
            self.last_reply = Some(now);
        } else if changed && waited_long && self.view.round().is_some_and(|r| r.is_my_turn()) {
            page.text.push('\x07');
        }
        let keeps_prompt = news && page.inserts;
        let wants_input = self.view.wants_input();
        if changed || (wants_input && !keeps_prompt) {
            prompt::ask(&self.view, now, &mut self.pen(page));
        }
        if !keeps_prompt {
            // Where rows cannot be inserted, a prompt shown while waiting would be left behind.
            self.at_prompt = self.style == Style::Online && (wants_input || self.terminal.cursor);
            page.text.push_str(self.prompt());
            page.text.push_str(typed);
        }
    }

    /// The prompt as it was last drawn, for a client whose line was wiped.
    pub fn prompt(&self) -> &'static str {
        if self.at_prompt && !self.preferences.json { "> " } else { "" }
    }

    pub fn width(&self) -> usize {
        let width = self.preferences.width.or(self.terminal.width).unwrap_or(DEFAULT_WIDTH);
        width.max(*Preferences::WIDTHS.start()).into()
    }

    fn pen<'a>(&self, page: &'a mut Page) -> Pen<'a> {
        let asked = self.preferences;
        Pen {
            page,
            lang: asked.lang,
            style: self.style,
            // Some terminals wrap as soon as the last column is filled.
            width: self.width() - 1,
            color: asked.color.unwrap_or(self.terminal.color && !asked.plain),
            pictures: !asked.plain,
        }
    }
}

/// Words an event. `view` is the state of things just before it.
fn describe(event: &Event, view: &View, pen: &mut Pen) {
    match (event, view.round()) {
        (Event::Start(start), _) => round::start(start, view, pen),
        (Event::Turn(turn), Some(round)) => round::turn(*turn, round, pen),
        (Event::Move { seat, take, left, .. }, Some(round)) => {
            round::moved(*seat, *take, *left, round, pen);
        }
        (Event::StandIn { seat, reason }, Some(round)) => {
            round::stand_in(*seat, *reason, round, pen)
        }
        (Event::End { winners, losers, reason }, Some(round)) => {
            round::end(winners, losers, *reason, round, pen);
        }
        (Event::Score { scores }, Some(round)) => round::score(scores, round, pen),
        (Event::Hurry { seconds, .. }, _) => {
            pen.say(Tone::Bad, &tr!(pen, "hurry", seconds = *seconds))
        }
        (Event::Rules { game, rules }, _) => round::rules(*game, *rules, pen),
        (Event::Hint(hint), Some(round)) => coach::hint(hint, round, pen),
        (Event::Review { mistakes }, Some(round)) => coach::review(mistakes, round, pen),
        (Event::Lesson { number, of, retry }, _) => coach::lesson(*number, *of, *retry, pen),
        (Event::Graduated, _) => pen.say(Tone::Good, &tr!(pen, "graduated")),
        (Event::Tip, _) => pen.say(Tone::Plain, &tr!(pen, "tip")),
        (Event::Error(refusal), _) => refusal::explain(refusal, view, pen),
        (Event::Stats(stats), _) => records::stats(stats, pen),
        (Event::Top { game, players }, _) => records::top(*game, players, pen),
        (Event::History { games, more }, _) => records::history(games, *more, pen),
        (Event::Replay(replay), _) => records::replay(replay, pen),
        _ => lobby::describe(event, view, pen),
    }
}

/// An event's words on their own, unwrapped and with no pictures.
fn word(event: &Event, view: &View, lang: Lang) -> String {
    let mut page = Page::new(Occasion::Reply, false, "\n");
    let (style, width) = (Style::Online, usize::MAX);
    describe(
        event,
        view,
        &mut Pen { page: &mut page, lang, style, width, color: false, pictures: false },
    );
    page.text.trim().to_owned()
}

/// A refusal in words, for use outside any session.
pub fn word_refusal(refusal: Refusal, lang: Lang) -> String {
    word(&Event::Error(refusal), &View::default(), lang)
}

#[cfg(test)]
mod tests;
