//! Input as clients really send it, good and bad.

use serde_json::json;

use crate::support::{Client, Server};

const PROBE: &[u8] = b"\xff\xfd\x00\xff\xfd\x18\r\0      \r\0";

#[test]
fn bad_input_gets_its_code_and_nobody_moves() {
    let server = Server::start();
    let mut player = server.json();
    player.request("play", "turn");
    let long = "1".repeat(1025);
    let cases: [(&[u8], &str); 14] = [
        (b"0", "illegal_move"),
        (b"4", "illegal_move"),
        (b"-1", "illegal_move"),
        (b"1.5", "illegal_move"),
        (b"1 2", "illegal_move"),
        (b"2x", "illegal_move"),
        (b"12345678", "illegal_move"),
        (b"18446744073709551617", "illegal_move"),
        (b"abc", "unknown_command"),
        (b"\xc4\xc1", "unknown_command"),
        (b"play takes=50", "bad_rules"),
        (b"join 1234-5678", "no_such_table"),
        (b"resume 123", "bad_token"),
        (long.as_bytes(), "line_too_long"),
    ];
    for (line, code) in cases {
        player.write(&[line, b"\n\n"].concat());
        let error = player.event();
        assert_eq!(error["code"], code, "{}", line.escape_ascii());
        assert_ne!(error["message"], "");
    }
    assert_eq!(
        player.request("2", "move"),
        json!({"type": "move", "ply": 0, "seat": 0, "take": 2, "left": 19})
    );
}

#[test]
fn a_refusal_is_in_the_players_language_and_asks_again() {
    let server = Server::start();
    for (lang, reason, question) in [
        ("en", "You can take 1, 2 or 3 sticks.", "How many do you take?"),
        ("ru", "Можно брать 1, 2 или 3 палочки.", "Сколько берёте?"),
        ("ko", "1, 2 또는 3개만 가져갈 수 있습니다.", "몇 개 가져갈까요?"),
    ] {
        let mut player = server.connect();
        player.ask(&format!("lang {lang}"));
        player.ask("1");
        for line in ["0", "abc"] {
            let reply = player.ask(line);
            assert!(reply.contains(reason) && reply.contains(question), "{reply}");
        }
        assert!(player.ask("").starts_with(question));
        player.write(b"\xc4\xc1\n");
        assert!(player.until("\n> ").contains("charset"));
    }
}

#[test]
fn in_json_mode_a_bare_number_is_always_how_many() {
    let server = Server::start();
    let (mut host, mut guest) = server.duel("31");
    host.send("1");
    guest.expect("turn");
    assert_eq!(guest.request("2", "move")["take"], 2);
    assert_eq!(host.refusal("4"), "illegal_move");
    assert_eq!(host.request("4 5 6", "move")["take"], 3);
    assert_eq!(server.json().refusal("1"), "not_your_turn");
}

#[test]
fn after_a_half_close_every_line_is_answered_the_last_too() {
    let server = Server::start();
    let mut player = Client::connect(server.address());
    player.write(b"play perfect\n1\n1\n1\n1\n1\n1");
    let text = player.finish();
    assert_eq!((text.matches("You take 1.").count(), text.contains("You lose.")), (6, true));
}

#[test]
fn a_bare_lf_client_never_sees_telnet_or_escape_bytes() {
    let server = Server::start();
    let mut player = Client::connect(server.address());
    player.write(b"2\nhelp\n1\r\nhint\nresign\nquit\n");
    let bytes = player.rest();
    assert!(!bytes.contains(&0xff) && !bytes.contains(&0x1b));
    assert!(!String::from_utf8(bytes).unwrap().replace("\r\n", "").contains('\n'));
}

#[test]
fn a_telnet_client_is_probed_and_gets_colour_at_its_width() {
    let server = Server::start();
    let mut player = server.connect();
    player.write(b"1\r\n");
    assert!(player.until_bytes(b"\n> ").starts_with(PROBE));
    player.write(b"\xff\xfb\x00\xff\xfb\x18");
    assert_eq!(player.until_bytes(b"\xff\xfd\x1f"), b"\xff\xfa\x18\x01\xff\xf0\xff\xfd\x1f");
    player.write(b"\xff\xfa\x18\x00XTERM\xff\xf0\xff\xfb\x1f\xff\xfa\x1f\x00\x28\x00\x18\xff\xf0");
    assert!(player.ask("0").contains("\x1b[31mYou can take"));
    player.ask("color off");
    assert!(player.ask("help").lines().all(|row| row.len() < 40));

    player.write(b"3\xff\xf4\xff\xfd\x06");
    assert_eq!(player.until_bytes(b"> "), b"\xff\xfc\x06\r\n> ");
    assert!(player.ask("2").contains("You take 2."));
    player.write(b"\xff\xf6");
    player.until("laststick is here.");
    player.write(b"\x04");
    assert!(String::from_utf8(player.rest()).unwrap().ends_with("Goodbye!\r\n"));
}

#[test]
fn a_program_is_not_probed_but_its_negotiation_is_answered() {
    let server = Server::start();
    let mut program = server.connect();
    program.write(b"json\r\n");
    assert!(program.until("}\r\n").starts_with("\r\n{\"type\":\"hello\",\"protocol\":1,"));
    program.write(b"\xff\xfb\x18\xff\xfd\x01name\r\n");
    assert_eq!(program.until_bytes(b"{"), b"\xff\xfd\x18\xff\xfc\x01{");
}

#[test]
fn each_legacy_charset_is_found_by_digit_and_works_both_ways() {
    let server = Server::start();
    let cases = [
        ("7", "2", encoding_rs::WINDOWS_1251, "имя", "Яма-ям", "привет"),
        ("7", "3", encoding_rs::IBM866, "имя", "Фёдор", "привет"),
        ("7", "4", encoding_rs::KOI8_R, "имя", "ОБЪЕМ", "привет"),
        ("8", "5", encoding_rs::EUC_KR, "이름", "똠방각하", "안녕"),
    ];
    for (language, digit, encoding, command, name, sample) in cases {
        let mut player = server.connect();
        assert!(player.ask(language).contains("(charset)"));
        player.send("0");
        player.until(&format!("  {digit}  "));
        player.until_bytes(&encoding.encode(sample).0);
        player.until("\n> ");
        player.ask(digit);
        player.write(&encoding.encode(&format!("{command} {name}\n")).0);
        player.until_bytes(&encoding.encode(name).0);
        assert_eq!(server.json().refusal(&format!("name {name}")), "name_taken");
    }
}

#[test]
fn other_protocols_get_a_line_and_run_nothing() {
    let server = Server::start();
    for knock in [
        &b"POST / HTTP/1.1\r\nHost: x\r\n\r\nplay\r\n"[..],
        b"SSH-2.0-x\r\nplay\n",
        b"\x16\x03\x01\n1\n",
    ] {
        let mut stranger = server.connect();
        stranger.write(knock);
        let answer = String::from_utf8(stranger.rest()).unwrap();
        assert!(answer.trim().lines().count() <= 1, "{answer}");
    }
    assert_eq!(server.metric("tables"), 0.0);
    assert!(server.log().iter().all(|line| line.contains("listening")), "{:?}", server.log());
}
