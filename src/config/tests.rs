//! What each source of settings accepts, and what is said when it does not.

use super::*;

const DEFAULT_FILE: &str = include_str!("../../config/default.toml");

fn from_toml(text: &str) -> Result<Config, String> {
    let mut config = Config::default();
    config.read_toml(text, "my.toml").map(|()| config).map_err(|error| error.to_string())
}

#[test]
fn the_annotated_file_has_every_key_at_its_default() {
    assert_eq!(from_toml(DEFAULT_FILE), Ok(Config::default()));
    let printed: toml::Table = Config::default().to_string().parse().unwrap();
    assert_eq!(printed, DEFAULT_FILE.parse().unwrap());
}

#[test]
fn printed_settings_read_back_the_same() {
    let mut config = Config::default();
    config.make_ephemeral();
    for (key, value) in [
        ("listen.telnet", "[::1]:23"),
        ("public.telnet", "[2001:db8::1]:23"),
        ("public.web", "https://example.org/play/"),
        ("proxy.trusted", "10.0.0.0/8, ::1"),
        ("limits.connections", "5"),
        ("store.url", "C:\\игры\\a.db"),
    ] {
        config.set(key, value).unwrap();
    }
    assert_eq!(from_toml(&config.to_string()), Ok(config));
}

#[test]
fn an_error_names_the_key_the_source_and_what_is_right() {
    let cases = [
        (
            "[table]\nturn_secs = -1",
            "table.turn_secs (from my.toml) cannot be \"-1\": expected a whole",
        ),
        (
            "[table]\nturn_secs = 1.5",
            "table.turn_secs (from my.toml) cannot be a TOML float: expected",
        ),
        (
            "[table]\nturn_sec = 1",
            "table.turn_sec (from my.toml) is not a setting: did you mean table.turn_secs?",
        ),
        (
            "turn_secs = 1",
            "turn_secs (from my.toml) is not a setting: did you mean table.turn_secs?",
        ),
        ("[tabel]", "tabel (from my.toml) is not a setting"),
        (
            "[listen]\ntelnet = 70000",
            "listen.telnet (from my.toml) cannot be \"70000\": expected a port",
        ),
        ("[public]\ntelnet = \"a;rm:1\"", "public.telnet (from my.toml) cannot be \"a;rm:1\""),
        ("[log]\n\nlevel = info", "my.toml is not valid TOML at line 3, in level: "),
    ];
    for (text, expected) in cases {
        let error = from_toml(text).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn files_saved_on_windows_are_read() {
    let text = "# Настройки\r\n[table]\r\nturn_secs = 7\r\n";
    let marked = format!("\u{feff}{text}");
    let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [marked.clone().into_bytes(), little(&marked), big(&marked)] {
        std::fs::write(&file, bytes).unwrap();
        let mut config = Config::default();
        config.read_file(file.path()).unwrap();
        assert_eq!(config.turn, Duration::from_secs(7));
    }
    for (bytes, problem) in [
        (little("[table]"), "is not valid TOML at line 1"),
        (b"[store]\nurl = '\xe8\xe3\xf0\xfb.db'".into(), "is not UTF-8 at line 2, in url: "),
        (encoding_rs::WINDOWS_1251.encode(text).0.into(), "at line 1: save it as UTF-8"),
    ] {
        std::fs::write(&file, bytes).unwrap();
        let error = Config::default().read_file(file.path()).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn a_variable_that_is_not_text_is_refused_with_its_key() {
    let value = std::os::unix::ffi::OsStringExt::from_vec(b"\xe8.db".into());
    let error = Config::default().read_environment([("LASTSTICK_STORE__URL".into(), value)]);
    assert!(error.unwrap_err().to_string().starts_with("store.url (from the environment"));
}

#[test]
fn only_our_own_variables_are_read_or_warned_of() {
    let variables = [
        ("LASTSTICK_LOBBY__BOT_FALLBACK_SECS", "2"),
        ("LASTSTICK_PORT", "tcp://10.0.0.1:2131"),
        ("LASTSTICK_LOBBY__NOPE", "1"),
    ];
    let mut config = Config::default();
    let warnings = config.read_environment(variables.map(|(k, v)| (k.into(), v.into()))).unwrap();
    assert_eq!(config.bot_fallback, Duration::from_secs(2));
    assert!(matches!(&warnings[..], [only] if only.contains("LASTSTICK_LOBBY__NOPE")));
}

#[test]
fn a_database_password_is_never_printed() {
    for url in [
        "postgres://me:s3cret@db/games",
        "postgres://me:s3c@ret@db/games",
        "postgres://db/games?password=s3cret",
        "postgres://db/games?password=x@s3cret",
        "postgres://db/games&password=s3cret",
        "postgres://db/games&password=x@s3cret",
        "postgres://db/games password=s3cret",
        "postgres://me:s3cret/games",
        "POSTGRESQL://me:s3cret@db",
        "mysql://me:s3cret@db",
    ] {
        let mut config = Config::default();
        let error = config.set("store.url", url).err();
        assert!(!format!("{config} {config:?} {error:?}").contains("s3c"), "{url}");
    }
}

#[test]
fn a_password_in_the_wrong_place_in_a_file_is_not_printed() {
    for text in [
        "store = 'postgres://me:s3cret@db'",
        "store.url = postgres://me:s3cret@db",
        "store.url = { url = 'postgres://me:s3cret@db' }",
        "'postgres://me:s3cret@db?sslmode=require'",
    ] {
        let error = from_toml(text).unwrap_err();
        assert!(!error.contains("s3c"), "{error}");
    }
}

#[test]
fn another_way_to_name_a_database_is_refused_and_makes_no_file() {
    for text in [
        "host=db password=s3cret",
        "dbname = games",
        "Server=db;Pwd=s3cret",
        "/run/postgresql password = s3cret",
        "postgres:/me:s3cret@db/games",
        "postgres//me:s3cret@db/games",
        "//me:s3cret@db/games",
        "me:s3cret@db/games",
        "db:5432/games",
        "jdbc:postgresql://db/games?password=s3cret",
        "postgresql+psycopg://me:s3cret@db/games",
        "\"postgres://me:s3cret@db/games\"",
        "DATABASE_URL=postgres://me:s3cret@db/games",
        "${DATABASE_URL}",
        "'off'",
        "sqlite:games.db",
        "sqlite:///games.db",
        "file:games.db",
        ":memory:",
    ] {
        let error = Config::default().set("store.url", text).unwrap_err().to_string();
        assert!(error.contains("postgres://USER:") && !error.contains("s3c"), "{error}");
    }
}

#[test]
fn paths_and_urls_are_told_apart_and_shown() {
    for path in ["games.db", "my games/1.db", "./a=b:c.db", "/home/me@school/a.db", "C:/a.db"] {
        assert_eq!(StoreUrl::read(path), Some(StoreUrl::File(path.into())));
    }
    for (url, shown) in [
        ("PostgreSQL://me:pw@db:5432/games", "postgres://***@db:5432/games"),
        ("postgres://[::1]:5432/games?sslmode=require", "postgres://[::1]:5432/games?***"),
        ("postgres://me@/games?host=/run/postgresql", "postgres://***@/games?***"),
    ] {
        assert_eq!(StoreUrl::read(url).unwrap().to_string(), shown);
    }
}

#[test]
fn a_reload_leaves_what_is_read_only_at_the_start_and_names_it() {
    let new = from_toml("listen.web = 80\nstore.url = 'b.db'\nchat.enabled = false").unwrap();
    let live = LiveConfig::new(Config::default());
    assert_eq!(live.replace(&new), ["chat.enabled"]);
    assert_eq!(new.keys_needing_restart(&live.get()), ["listen.web", "store.url"]);
}

#[test]
fn limits_by_address_that_are_not_set_are_off_with_the_limit_on_connections() {
    let config = from_toml("limits = { connections_per_ip = 0, records_per_hour = 5 }").unwrap();
    assert_eq!((config.held_tables_per_ip(), config.records_per_hour()), (0, 5));
}

#[test]
fn a_port_alone_takes_the_host_of_the_telnet_door() {
    for (telnet, setting, expected) in [
        ("2131", "80", "80"),
        ("127.0.0.1:2131", "80", "127.0.0.1:80"),
        ("localhost:0", ":80", "127.0.0.1:80"),
        ("[fe80::1%2]:2131", "80", "[fe80::1%2]:80"),
        ("0.0.0.0:2131", "80", "0.0.0.0:80"),
        ("127.0.0.1:2131", "0.0.0.0:80", "0.0.0.0:80"),
        ("127.0.0.1:2131", "[::]:80", "[::]:80"),
        ("2131", "127.0.0.1:80", "127.0.0.1:80"),
        ("127.0.0.1:2131", "off", "off"),
    ] {
        for door in [Door::Web, Door::Ssh, Door::Admin] {
            let mut config = Config::default();
            config.set(&format!("listen.{}", door.name()), setting).unwrap();
            config.set("listen.telnet", telnet).unwrap();
            assert_eq!(config.listener(door), Listen::read(expected), "{telnet} {setting}");
            assert_eq!(config.listener(Door::Telnet), Listen::read(telnet));
        }
    }
}

#[test]
fn the_host_that_a_door_takes_is_printed_and_counts_in_a_reload() {
    let local = from_toml("listen.telnet = '127.0.0.1:2131'").unwrap();
    assert!(local.to_string().contains("web = \"127.0.0.1:2180\"\n"), "{local}");
    let moved = local.keys_needing_restart(&Config::default());
    assert_eq!(moved, ["listen.telnet", "listen.web", "listen.ssh"]);
    let written_out = from_toml(&local.to_string()).unwrap();
    assert!(written_out.keys_needing_restart(&local).is_empty());
}

#[test]
fn a_trusted_network_may_be_written_as_ipv4_mapped() {
    let config = from_toml("proxy.trusted = ['::ffff:10.0.0.0/104']").unwrap();
    assert!(config.trusts([10, 1, 2, 3].into()) && !config.trusts([11, 0, 0, 1].into()));
}
