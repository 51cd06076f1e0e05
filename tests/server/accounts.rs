//! Accounts, records and ratings.

use serde_json::json;

use crate::support::{Disk, Server};

#[test]
fn a_key_brings_back_the_name_the_language_the_record_and_the_seat() {
    let (disk, name) = (Disk::new(), "Аня К");
    let server = disk.serve();
    let mut first = server.json();
    assert_eq!(first.refusal("register"), "bad_name");
    first.request("play total=2", "turn");
    first.request("1", "end");
    let login = first.register(name);
    first.request("lang ru", "setting");
    first.request("play 31", "turn");
    first.request("2", "move");
    first.finish();

    let mut second = server.json();
    assert_eq!(second.refusal("name аня к"), "name_taken");
    let welcome = second.request(&login.to_uppercase(), "welcome");
    assert_eq!((&welcome["name"], &welcome["lang"]), (&json!(name), &json!("ru")));
    assert_eq!(second.expect("start")["moves"][0], 2);
    assert_eq!(second.score(), (1, 1));
    server.json().resume(&first);
    server.json().resume(&second);
}

#[test]
fn telnet_warns_that_the_key_travels_in_the_clear() {
    let disk = Disk::new();
    let server = disk.serve();
    let mut player = server.connect();
    player.ask("name Ann");
    let reply = player.ask("register");
    assert!(reply.contains("not encrypted"), "{reply}");
    let login = reply.lines().find(|line| line.starts_with("login ")).unwrap();
    assert_eq!(login.split(' ').count(), 2, "no name, which a telnet client might damage");
    assert!(server.connect().ask(&login["login ".len()..]).contains("You are logged in as Ann."));
    assert!(server.connect().ask(&login.replace("login", "войти")).contains("logged in as Ann."));
    assert!(server.connect().ask(login).contains("You are logged in as Ann."));
}

#[test]
fn wrong_keys_are_throttled_and_lock_nobody_out() {
    let disk = Disk::new();
    let server = disk.serve_with(&[("limits.wrong_codes_per_min", "2")]);
    let login = server.json().register("Ann");
    let wrong = ["login Ann nonsense", &login.replace("Ann", "Bob"), "login Ann 0"];
    assert_eq!(
        wrong.map(|line| server.json().refusal(line)),
        ["bad_login", "bad_login", "slow_down"]
    );
    server.json().request(&login, "welcome");
}

#[test]
fn a_key_can_be_replaced_but_not_with_a_token_or_the_old_key() {
    let disk = Disk::new();
    let server = disk.serve();
    let (mut owner, mut thief, mut heir) = (server.json(), server.json(), server.json());
    let old = owner.register("Ann");
    thief.request(&old, "welcome");
    owner.request("play", "start");
    heir.resume(&owner);
    assert_eq!(heir.request("name", "welcome")["name"], "Ann");
    let key = owner.request("newkey", "new_key")["key"].clone();
    assert_eq!([heir.refusal("newkey"), heir.refusal("unregister")], ["not_allowed"; 2]);
    assert_eq!(thief.expect("bye")["reason"], "revoked");
    owner.request("ping", "here");
    assert_eq!(server.json().refusal(&old), "bad_login");
    server.json().request(&format!("login Ann {}", key.as_str().unwrap()), "welcome");
}

#[test]
fn deleting_an_account_hides_it_until_the_next_login() {
    let disk = Disk::new();
    let server = disk.serve();
    let (mut owner, mut other) = (server.json(), server.json());
    let login = owner.register("Ann");
    assert_eq!(owner.request("unregister", "deleted")["days"], 7);
    assert_eq!(owner.expect("welcome")["registered"], false);
    assert_eq!([other.refusal("stats Ann"), other.refusal("name Ann")], ["bad_name", "name_taken"]);
    owner.request(&login, "undeleted");
    assert_eq!(other.request("stats ann", "stats")["name"], "Ann");
}

#[test]
fn another_name_is_a_way_to_log_out() {
    let disk = Disk::new();
    let server = disk.serve();
    let mut player = server.json();
    player.register("Ann");
    player.request("name Bob", "logged_out");
    assert_eq!(
        [player.refusal("logout"), player.refusal("name Ann")],
        ["not_allowed", "name_taken"]
    );
}

#[test]
fn a_private_game_is_replayed_for_its_players_alone() {
    let disk = Disk::new();
    let server = disk.serve();
    let (mut host, mut guest) = server.duel("total=4");
    host.request("1", "move");
    guest.send("2");
    host.expect("move");
    host.request("1", "end");
    let game = guest.request("history", "history")["games"][0].clone();
    assert_eq!((&game["you"], &game["winners"]), (&json!(1), &json!([1])));
    let line = format!("replay {}", game["id"]);
    let replay = host.request(&line, "replay");
    assert_eq!(
        (&replay["moves"], &replay["mistakes"][0]["winning"]),
        (&json!([1, 2, 1]), &json!([3]))
    );
    assert_eq!(server.json().refusal(&line), "not_allowed");
}

#[test]
fn registered_strangers_are_rated_on_a_pair_and_leaving_forfeits_it() {
    let disk = Disk::new();
    let server = disk.serve();
    let (mut ann, mut bob) = (server.json(), server.json());
    ann.register("Ann");
    bob.register("Bob");
    ann.request("match 31", "waiting");
    assert_eq!(bob.request("match 31", "pair")["round"], 1);
    ann.request("resign", "pair_break");
    assert_eq!(ann.request("top 31", "top")["players"], json!([]));
    ann.request("rematch", "rematch");
    assert_eq!(bob.request("rematch", "pair")["round"], 2);
    bob.send("leave");
    let end = ann.expect("pair_end");
    assert_eq!((&end["winner"], &end["forfeit"]), (&json!("Ann"), &json!(true)));
    let top = server.json().request("top 31", "top");
    assert_eq!(
        (&top["players"][0]["name"], &top["players"][1]["rating"]["value"]),
        (&json!("Ann"), &json!(1338))
    );
    server.json().request("replay 1", "replay");
}

#[test]
fn with_no_store_each_command_says_so() {
    let server = Server::start();
    let mut client = server.json();
    client.request("name Ann", "welcome");
    for line in ["register", "login Ann key", "newkey", "stats", "top", "history", "replay 1"] {
        assert!(client.request(line, "error")["message"].as_str().unwrap().contains("keeps no"));
    }
}

#[test]
fn a_guest_key_brings_back_a_name_and_games_until_they_are_an_accounts() {
    let disk = Disk::new();
    let (server, line) = (disk.serve(), "guest 0123456789abcdefghijklmno0");
    let mut today = server.json();
    let name = today.request(line, "welcome")["name"].take();
    today.request("play total=2\n1", "end");
    today.finish();
    let mut tomorrow = server.json();
    assert_eq!(
        (tomorrow.request(line, "welcome")["name"].take(), tomorrow.score()),
        (name, (1, 1))
    );
    tomorrow.register("Ann");
    assert_eq!(server.json().refusal(line), "bad_login");
}
