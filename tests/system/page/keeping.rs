//! What the browser keeps for a player must not be lost: keys, a streak, and a tournament's results.

use std::fs;

use serde_json::json;

use super::{DOORS, home};
use crate::{
    support::{Disk, eventually},
    tools::free_address,
};

#[test]
fn a_key_outlives_a_server_on_another_store_and_its_owner_is_asked_to_keep_it() {
    let (right, wrong, web) = (Disk::new(), Disk::new(), free_address().to_string());
    let settings = [&DOORS[..], &[("listen.web", &*web)]].concat();
    let server = right.serve_with(&settings);
    let browser = home(&server, "en");
    browser.register("Vera");
    let first = browser.sees("#key", "");
    browser.tap("#newkey");
    browser.tap("#confirm");
    browser.awaits(&format!("document.querySelector('#key').textContent !== {first:?}"));
    eventually("the page to confirm", || {
        (right.database().count("pending_keys") == 0).then_some(())
    });
    browser.tap("#back");
    browser.sees("#key-advice", "only in this browser");
    browser.tap("#open-key");
    assert_eq!(browser.count("input[autocomplete=username], input[autocomplete=new-password]"), 2);
    browser.tap("#keep-go");
    browser.tap("#back");
    browser
        .awaits("document.querySelector('#home-page') && !document.querySelector('#key-advice')");

    server.stop();
    let server = wrong.serve_with(&settings);
    browser.sees("#key-advice", "does not know your key");
    server.stop();
    let server = right.serve_with(&settings);
    browser.awaits("!document.querySelector('#key-advice')");
    browser.sees("#open-account", "Vera");

    // Nor does a new account on the other store replace it.
    server.stop();
    let server = wrong.serve_with(&settings);
    browser.sees("#key-advice", "does not know your key");
    browser.register("Other");
    server.stop();
    let _server = right.serve_with(&settings);
    browser.tap("#use-key-1");
    browser.sees("#account-page h2", "Vera");
    browser.forgive_lost_connections();
}

#[test]
fn an_old_tab_does_not_undo_a_streak_and_the_puzzle_has_the_browsers_date() {
    let server = crate::support::Server::with(&DOORS);
    let browser = home(&server, "en");
    // Between them these zones always have a date that is not the server's.
    let hour = jiff::Timestamp::now().as_second() / 3600 % 24;
    let zone = if hour < 11 { "Etc/GMT+12" } else { "Pacific/Kiritimati" };
    browser.devtools("Emulation.setTimezoneOverride", json!({"timezoneId": zone}));
    let today =
        browser.evaluate("Math.floor((Date.now() / 6e4 - new Date().getTimezoneOffset()) / 1440)");
    // As another tab leaves it, after this one has connected.
    let daily = json!({"day": today.as_u64().unwrap() - 1, "begun": 5, "won": 31, "streak": 7});
    let kept = json!({"lessons": [null, null], "daily": daily}).to_string();
    browser.evaluate(&format!("localStorage.progress = {kept:?}"));
    browser.tap("#daily");
    browser.awaits(&format!("JSON.parse(localStorage.progress).daily.day === {today}"));
    assert_eq!(browser.evaluate("JSON.parse(localStorage.progress).daily.streak"), 8);
}

#[test]
fn an_organisers_browser_gets_the_workbook_after_the_tournament_has_closed() {
    let disk = Disk::new();
    let short = [("table.hold_secs", "1"), ("table.reconnect_secs", "1")];
    let server = disk.serve_with(&[&DOORS[..], &short].concat());
    let browser = home(&server, "ru");
    browser.set_up("#tournament", &[]);
    browser.sees("#start", "");
    let code = browser.evaluate("location.hash.slice(1)").as_str().unwrap().to_owned();
    let mut pupils = ["007", "1/2", "=1+1"].map(|name| {
        let mut pupil = server.json();
        pupil.request(&format!("name {name}\njoin {code}"), "entered");
        pupil
    });
    browser.tap("#start");
    pupils[0].expect("start");
    browser.visit("about:blank");
    server.await_metric("tables", 0.0);

    browser.new_tab();
    browser.visit(&format!("http://{}/", server.door("web")));
    browser.tap(&format!("#results-{code}"));
    let downloads = json!({"behavior": "allow", "downloadPath": disk.0.path()});
    browser.devtools("Browser.setDownloadBehavior", downloads);
    browser.tap("#export");
    let file = disk.0.path().join(format!("laststick-{code}.xlsx"));
    eventually("the download", || fs::metadata(&file).ok().filter(|file| file.len() > 0));
    let read = "import openpyxl, sys; \
                print([(c.value, c.data_type) for row in openpyxl.load_workbook(sys.argv[1]).active for c in row])";
    let cells = crate::tools::run("/usr/bin/python3", &["-c", read, file.to_str().unwrap()]);
    for cell in ["('Имя', 's')", "('007', 's'), (0, 'n')", "('1/2', 's')", "('=1+1', 's')"] {
        assert!(cells.contains(cell), "{cells}");
    }
}
