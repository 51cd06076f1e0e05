//! The operator's settings, and rereading them on SIGHUP.

use std::fs;

use crate::support::{Client, Server, laststick};

#[test]
fn sighup_applies_what_it_can_and_keeps_the_old_settings_if_the_new_are_bad() {
    let (file, mut command) = (tempfile::NamedTempFile::new().unwrap(), laststick());
    fs::write(&file, "[server]\nmotd = \"Hello\\n\\u001b[31mall\"").unwrap();
    command.arg("--config").arg(file.path());
    let server = Server::launch(command, &[]);
    assert!(
        Client::connect(server.address())
            .until("laststick:")
            .starts_with("* Hello\r\n* [31mall\r\n")
    );
    let (mut host, mut guest) = server.duel("");
    host.request("say hi", "chat");

    let new = "server.motd = 'New'\nchat.enabled = false\nnames.blocked = ['spam']\ntable.turn_secs = 7\nlog.level = 'debug'";
    fs::write(&file, new).unwrap();
    server.signal("HUP");
    assert!(
        server
            .await_log("settings reloaded")
            .contains("server.motd chat.enabled names.blocked table.turn_secs log.level")
    );
    assert_eq!(
        [host.refusal("say hi"), host.refusal("name MrSpam"), host.refusal("name Админ")],
        ["not_allowed", "bad_name", "bad_name"]
    );
    let (mut newcomer, mut friend) = (server.json(), server.json());
    assert_eq!(newcomer.event()["text"], "New");
    newcomer.invite("", [&mut friend]);
    assert_eq!(friend.expect("turn")["clock"], 7);
    friend.send("resign");
    server.await_log("round ended");

    fs::write(&file, "chat.enabled = true\ntable.turn_secs = -1").unwrap();
    server.signal("HUP");
    assert!(server.await_log("the old ones stay").contains("table.turn_secs"));
    assert_eq!(host.refusal("say hi"), "not_allowed");
    host.send("2");
    assert_eq!(guest.expect("move")["left"], 19);
}
