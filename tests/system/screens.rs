//! What people see in a real terminal.

use crate::{support::Server, tools::Tmux};

#[test]
fn news_leaves_a_half_typed_line_and_its_prompt_alone() {
    let (server, tmux) = (Server::start(), Tmux::new());
    let mut friend = server.json();
    friend.request("name 민수", "welcome");
    friend.invite("first clock=0", []);
    tmux.open("me", 40, &format!("inetutils-telnet 127.0.0.1 {}", server.address().port()));
    tmux.sees("me", "Type a digit");
    tmux.press("me", "5\r");
    tmux.sees("me", "table's code");
    tmux.press("me", &format!("{}\r", friend.code));
    tmux.sees("me", "Waiting for 민수");

    tmux.press("me", "say прив");
    tmux.sees("me", "> say прив");
    friend.request(&format!("say {}", "긴 문장입니다 ".repeat(6)), "chat");
    friend.send("2");
    let screen = tmux.sees("me", "How many do you take?");
    assert!(screen.ends_with("How many do you take? (1, 2 or 3)\n> say прив"), "{screen}");
    assert_eq!(screen.matches("문장입니다").count(), 6);
    tmux.press("me", "ет\r");
    assert_eq!(friend.expect("chat")["text"], "привет");
}

#[test]
fn ten_nc_clients_play_31_and_one_comes_back_from_the_dead() {
    let (server, tmux) = (Server::start(), Tmux::new());
    let nc = format!("nc.openbsd 127.0.0.1 {}", server.address().port());
    let word_after = |screen: &str, marker: &str| {
        screen.rsplit(marker).next().unwrap().split_whitespace().next().unwrap().to_owned()
    };
    let mut command = "invite 31 seats=10 clock=0".to_owned();
    for name in (0..10).map(|number| format!("guest{number}")) {
        tmux.open(&name, 120, &nc);
        tmux.sees(&name, "Type a digit");
        tmux.press(&name, &format!("name {name}\r{command}\r"));
        command = format!("join {}", word_after(&tmux.sees(&name, "resume "), "31: table "));
    }
    let screen = tmux.sees("guest0", "thirty-one!");
    let order = screen.rsplit("In turn:").next().unwrap().split_whitespace();
    let order: Vec<&str> =
        order.filter(|word| word.starts_with("guest")).map(|n| &n[..6]).take(10).collect();

    for number in 1..=31 {
        let name = order[(number - 1) % 10];
        if number == 15 {
            let token = word_after(&tmux.sees(name, "resume "), "resume ");
            tmux.close(name);
            tmux.sees(order[0], &format!("{name} lost the connection"));
            tmux.open(name, 120, &nc);
            tmux.press(name, &format!("resume {token}\r"));
            tmux.sees(name, &format!("{}: 14!", order[3]));
        }
        tmux.press(name, "take 1\r");
        tmux.sees(name, &format!("You: {number}!"));
    }
    tmux.sees(order[0], "The ice cream is on you!");
    order[1..].iter().for_each(|name| drop(tmux.sees(name, &format!("{} loses.", order[0]))));
}
