//! A game's name and options.

use super::vocabulary::{self, OptionName, Word};
use crate::{
    game::{Last, Rules, RulesError},
    protocol::{Refusal, Setup},
    text::clean,
};

/// The options that change a game's rules.
#[derive(Default, PartialEq)]
struct Changes {
    total: Option<u16>,
    takes: Option<Vec<u8>>,
    last: Option<Last>,
    norepeat: bool,
}

pub fn parse_setup(text: &str) -> Result<Setup, Refusal> {
    let text = clean::folded(text).replace(", ", ",").replace(" =", "=").replace("= ", "=");
    let mut setup = Setup::new(Default::default());
    let mut changes = Changes::default();
    for option in text.split_whitespace() {
        let (word, value) = option.split_once('=').unwrap_or((option, ""));
        match (vocabulary::word(word), value) {
            (Some(Word::Game(game)), "") => setup.game = game,
            (Some(Word::Level(level)), "") => setup.level = level,
            (Some(Word::Opening(opening)), "") => setup.opening = Some(opening),
            (Some(Word::NoRepeat), "") => changes.norepeat = true,
            (Some(Word::Option(name)), _) => set(name, value, &mut setup, &mut changes)?,
            _ => return Err(Refusal::UnknownOption { word: clean::excerpt(option) }),
        }
    }
    setup.rules = match setup.game.default_rules() {
        Some(rules) => Some(changes.apply(rules)?),
        None if changes == Changes::default() => None,
        None => return Err(Refusal::MysteryHasOwnRules),
    };
    Ok(setup)
}

fn set(
    name: OptionName,
    value: &str,
    setup: &mut Setup,
    changes: &mut Changes,
) -> Result<(), Refusal> {
    match name {
        OptionName::Total => changes.total = Some(value.parse().map_err(|_| Refusal::BadTotal)?),
        OptionName::Takes => {
            let amounts: Result<_, _> = value.split(',').map(str::parse).collect();
            changes.takes = Some(amounts.map_err(|_| Refusal::BadTakes)?);
        }
        OptionName::Last => match vocabulary::word(value) {
            Some(Word::Last(last)) => changes.last = Some(last),
            _ => return Err(Refusal::BadLast),
        },
        OptionName::Seats => {
            let seats = value.parse().ok().filter(|seats| Setup::SEATS.contains(seats));
            setup.seats = seats.ok_or(Refusal::BadSeats)?;
        }
        OptionName::Clock => {
            let seconds = value.parse().ok().filter(|&seconds| seconds <= Setup::MAX_CLOCK_SECS);
            setup.clock = Some(seconds.ok_or(Refusal::BadClock)?);
        }
    }
    Ok(())
}

impl Changes {
    fn apply(self, base: Rules) -> Result<Rules, Refusal> {
        let takes = self.takes.unwrap_or_else(|| base.takes().iter().collect());
        match Rules::new(
            self.total.unwrap_or(base.total()),
            &takes,
            self.last.unwrap_or(base.last()),
        ) {
            Ok(rules) => Ok(rules.with_norepeat(self.norepeat)),
            Err(RulesError::Total) => Err(Refusal::BadTotal),
            Err(RulesError::Takes) => Err(Refusal::BadTakes),
            Err(RulesError::NoFirstMove) => Err(Refusal::NoFirstMove),
        }
    }
}
