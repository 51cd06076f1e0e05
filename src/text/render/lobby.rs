//! All that happens outside a round, in words: the menu, the room, chat, settings and help.

use super::{
    Style,
    pen::{Pen, Tone},
    picture, round,
    view::{Scene, View},
};
use crate::protocol::{
    Charset, Dismissal, Event, Farewell, Game, Invitation, Key, Lang, Listing, Name, Preference,
    Question, Verb,
};

pub fn describe(event: &Event, view: &View, pen: &mut Pen) {
    let line = match event {
        Event::Menu => return menu(pen),
        Event::Question { about } => return choices(*about, pen),
        Event::Help { command } => return help(*command, pen),
        Event::Setting(preference) => return setting(*preference, view, pen),
        Event::Invitation(invitation) => return invite(invitation, pen),
        Event::Tables { tables, total } => return list_tables(tables, *total, pen),
        Event::Dismissed { reason } => return dismissed(*reason, pen),
        Event::Chat { name, text } => return pen.hang(Tone::Chat, &format!("<{name}> {text}"), 2),
        Event::Table { code, resume, game, rules } => {
            pen.gap();
            let title = round::title(*game, pen);
            pen.say(Tone::Strong, &tr!(pen, "table", title = title, code = code.to_string()));
            if *rules != game.default_rules() {
                round::rules(*game, *rules, pen);
            }
            return resume.iter().for_each(|token| round::token(*token, pen));
        }
        Event::Room { players, seats, hosting } => {
            let (here, names) = (players.len(), pen.names(players));
            pen.hang(Tone::Plain, &tr!(pen, "room", here = here, seats = *seats, names = names), 2);
            if !hosting || view.round().is_some() {
                return;
            }
            tr!(pen, "room-host")
        }
        Event::Waiting { seconds, .. } => tr!(pen, "waiting", seconds = *seconds),
        Event::Joined { name } => tr!(pen, "joined", name = &**name),
        Event::Left { name } => tr!(pen, "has-left", name = &**name),
        Event::Away { name, seconds, .. } => tr!(pen, "away", name = &**name, seconds = *seconds),
        Event::Back { name, .. } => tr!(pen, "back", name = &**name),
        Event::Renamed { from, to } => tr!(pen, "renamed", from = &**from, to = &**to),
        Event::Host { name } => tr!(pen, "host", name = &**name),
        Event::Locked { locked: true } => tr!(pen, "locked"),
        Event::Locked { locked: false } => tr!(pen, "unlocked"),
        Event::Rematch { name, waiting_for } => {
            tr!(pen, "wants-rematch", name = &**name, names = pen.names(waiting_for))
        }
        Event::Pair { round: 1 } => tr!(pen, "pair-begins"),
        Event::Pair { .. } => tr!(pen, "pair-second"),
        Event::PairBreak { seconds } => tr!(pen, "pair-break", seconds = *seconds),
        Event::PairEnd { winner: None, .. } => tr!(pen, "pair-drawn"),
        Event::PairEnd { winner: Some(name), forfeit: true } => {
            tr!(pen, "pair-forfeited", name = &**name)
        }
        Event::PairEnd { winner: Some(name), .. } => tr!(pen, "pair-won", name = &**name),
        Event::Registered { name, key, encrypted } => {
            pen.say(Tone::Good, &tr!(pen, "registered", name = &**name));
            return show_key(name, *key, *encrypted, pen);
        }
        Event::NewKey { name, key, encrypted } => {
            pen.say(Tone::Good, &tr!(pen, "key-replaced"));
            return show_key(name, *key, *encrypted, pen);
        }
        Event::Linked { linked: true } => tr!(pen, "linked"),
        Event::Linked { linked: false } => tr!(pen, "unlinked"),
        Event::Qr { link, rows } => {
            if pen.pictures {
                picture::qr(rows, pen);
            }
            return pen.row(Tone::Good, link);
        }
        Event::LoggedOut => tr!(pen, "logged-out"),
        Event::Deleted { days } => tr!(pen, "deleted", days = *days),
        Event::Undeleted => tr!(pen, "undeleted"),
        Event::Saved { resume } => {
            pen.say(Tone::Strong, &tr!(pen, "saved"));
            return pen.row(Tone::Strong, &format!("resume {}", String::from(*resume)));
        }
        Event::Welcome { name, registered: true, .. } => tr!(pen, "logged-in", name = &**name),
        Event::Welcome { name, .. } => tr!(pen, "welcome", name = &**name),
        Event::Muted { name, muted: true } => tr!(pen, "muted", name = &**name),
        Event::Muted { name, muted: false } => tr!(pen, "unmuted", name = &**name),
        Event::Paused => tr!(pen, "paused"),
        Event::Here => tr!(pen, "here"),
        Event::Idle { seconds } => tr!(pen, "idle", seconds = *seconds),
        Event::Stopping { seconds } => tr!(pen, "stopping", seconds = *seconds),
        Event::Bye { reason: Farewell::Quit } => tr!(pen, "bye"),
        Event::Bye { reason: Farewell::Idle } => tr!(pen, "bye-idle"),
        Event::Bye { reason: Farewell::Stopping } => tr!(pen, "bye-stopping"),
        _ => return,
    };
    pen.say(Tone::Plain, &line);
}

fn show_key(name: &Name, key: Key, encrypted: bool, pen: &mut Pen) {
    pen.say(Tone::Plain, &tr!(pen, "key-once"));
    // Unwrapped, so that it is copied as one line.
    pen.row(Tone::Strong, &format!("login {name} {}", String::from(key)));
    if !encrypted {
        pen.say(Tone::Bad, &tr!(pen, "unencrypted"));
    }
}

fn menu(pen: &mut Pen) {
    let own_language = match pen.lang {
        Lang::Ru => 7,
        Lang::Ko => 8,
        Lang::En => 9,
    };
    let digits = (1..=9).filter(|&digit| digit != own_language);
    let rows: Vec<_> = (digits.chain((pen.lang != Lang::En).then_some(0)))
        .map(|digit| (digit.to_string(), tr!(pen, &format!("menu-{digit}"))))
        .collect();
    pen.gap();
    pen.say(Tone::Strong, &tr!(pen, "banner"));
    pen.gap();
    pen.columns(&rows);
    pen.gap();
}

fn choices(question: Question, pen: &mut Pen) {
    match question {
        Question::MatchGame | Question::InviteGame => {
            let title = |(digit, game): (u8, Game)| (digit.to_string(), round::title(game, pen));
            let rows: Vec<_> = (1..).zip(Game::ALL).map(title).collect();
            pen.columns(&rows);
        }
        Question::Code => {}
        Question::Charset => {
            for (digit, charset) in (1..).zip(Charset::ALL) {
                // No byte of these words starts a control string in any of the charsets.
                let sample = match charset {
                    Charset::Utf8 | Charset::Cp949 => "привет 안녕",
                    _ => "привет",
                };
                pen.sample(&format!("  {digit}  {:8}", charset.name()), sample, charset);
            }
        }
    }
}

fn help(command: Option<Verb>, pen: &mut Pen) {
    match (command, pen.style) {
        (Some(verb), _) => {
            pen.hang(Tone::Strong, &tr!(pen, &format!("usage-{}", verb.name())), 2);
            pen.say(Tone::Plain, &tr!(pen, &format!("about-{}", verb.name())));
            let mut words = tr!(pen, &format!("verb-{}", verb.name())).replace(' ', ", ");
            if pen.lang != Lang::En && words != verb.name() {
                words = format!("{words}, {}", verb.name());
            }
            if words.contains(',') {
                pen.say(Tone::Faint, &tr!(pen, "help-words", words = words));
            }
        }
        (None, Style::Online) => pen.say(Tone::Plain, &tr!(pen, "help")),
        (None, Style::Dialogue) => pen.say(Tone::Plain, &tr!(pen, "help-offline")),
    }
}

fn setting(preference: Preference, view: &View, pen: &mut Pen) {
    let line = match preference {
        Preference::Lang(_) => tr!(pen, "set-lang"),
        Preference::Charset(charset) => tr!(pen, "set-charset", charset = charset.name()),
        Preference::Color(true) => tr!(pen, "set-color-on"),
        Preference::Color(false) => tr!(pen, "set-color-off"),
        Preference::Plain(true) => tr!(pen, "set-plain-on"),
        Preference::Plain(false) => tr!(pen, "set-plain-off"),
        Preference::Width(width) => tr!(pen, "set-width", width = width),
        Preference::Json(_) => tr!(pen, "set-text"),
    };
    pen.say(Tone::Plain, &line);
    // The menu has a line of its own for this.
    let in_menu = matches!(view.scene, Scene::Menu);
    let may_be_garbled = matches!(preference, Preference::Lang(_) | Preference::Charset(_));
    if may_be_garbled && pen.lang != Lang::En && !in_menu && pen.style == Style::Online {
        pen.say(Tone::Plain, &tr!(pen, "charset-hint"));
    }
}

fn invite(invitation: &Invitation, pen: &mut Pen) {
    let code = invitation.code.to_string();
    let mut ways = Vec::new();
    if let Some(at) = &invitation.telnet {
        let command = format!("telnet {} {}", at.host, at.port);
        ways.push(tr!(pen, "invite-telnet", command = command, code = &code));
    }
    if let Some(at) = &invitation.ssh {
        ways.push(format!("ssh -t -p {} {} join {code}", at.port, at.host));
    }
    ways.extend(invitation.web.clone());
    if ways.is_empty() {
        ways.push(format!("join {code}"));
        pen.say(Tone::Plain, &tr!(pen, "invite-code"));
    } else {
        pen.say(Tone::Plain, &tr!(pen, "invite"));
    }
    for way in ways {
        // Unwrapped, so that it is copied as one line.
        pen.row(Tone::Good, &format!("  {way}"));
    }
    if invitation.web.is_some() && pen.pictures {
        pen.say(Tone::Faint, &tr!(pen, "invite-qr"));
    }
}

fn list_tables(tables: &[Listing], total: usize, pen: &mut Pen) {
    if tables.is_empty() {
        return pen.say(Tone::Plain, &tr!(pen, "tables-none"));
    }
    let rows: Vec<_> = (tables.iter())
        .map(|table| (format!("{}  {}", table.code, table.game.name()), pen.names(&table.players)))
        .collect();
    pen.columns(&rows);
    pen.say(Tone::Plain, &tr!(pen, "tables", shown = tables.len(), total = total));
}

fn dismissed(reason: Dismissal, pen: &mut Pen) {
    let line = match reason {
        Dismissal::Left => tr!(pen, "you-left"),
        Dismissal::Removed => tr!(pen, "you-were-removed"),
        Dismissal::Displaced => tr!(pen, "you-were-displaced"),
        Dismissal::Lost => tr!(pen, "seat-lost"),
        Dismissal::Closed => tr!(pen, "table-closed"),
    };
    pen.say(Tone::Plain, &line);
    menu(pen);
}
