//! Headless Chromium and Firefox, driven through the WebDriver protocol.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    path::Path,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::{
    interfaces::{Kind, Turn},
    support::{PATIENCE, eventually},
    tools::{Daemon, free_address},
};

pub struct Browser {
    driver: SocketAddr,
    session: String,
    /// Only Chromium's driver reports it.
    has_console: bool,
    _process: Daemon,
    _turn: Turn,
}

impl Browser {
    pub fn open(language: &str) -> Self {
        let arguments = [
            "--headless",
            "--no-sandbox",
            "--disable-background-networking",
            "--mute-audio",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            &format!("--accept-lang={language}"),
        ];
        let wanted = json!({"goog:chromeOptions": {"args": arguments}, "goog:loggingPrefs": {"browser": "ALL"}});
        let mut browser = Self::start("chromedriver", wanted);
        browser.has_console = true;
        browser.resize(360, 740);
        browser
    }

    pub fn firefox() -> Self {
        // A proxy that is not there keeps its own background requests on this machine.
        let nowhere = json!({"network.proxy.type": 1, "network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": free_address().port(), "network.proxy.socks_remote_dns": true});
        let options = json!({"binary": "/usr/lib/firefox-esr/firefox-esr", "args": ["-headless"], "prefs": nowhere});
        Self::start("geckodriver", json!({"moz:firefoxOptions": options}))
    }

    fn start(program: &str, wanted: Value) -> Self {
        let _turn = Turn::wait(Kind::Browser);
        let driver = free_address();
        let mut command = Command::new(program);
        command
            .arg(format!("--port={}", driver.port()))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let _process = Daemon(command.spawn().expect(program));
        eventually(program, || TcpStream::connect(driver).ok());
        let mut browser =
            Self { driver, session: String::new(), has_console: false, _process, _turn };
        let session = browser.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    fn call(&self, method: &str, path: &str, body: &Value) -> Result<Value, Value> {
        let (mut stream, body) = (TcpStream::connect(self.driver).unwrap(), body.to_string());
        stream.set_read_timeout(Some(2 * PATIENCE)).unwrap();
        let head =
            format!("{method} /session{}{path} HTTP/1.1\r\nHost: {}", self.session, self.driver);
        write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        let mut reader = BufReader::new(stream);
        let head: Vec<String> =
            (&mut reader).lines().map(Result::unwrap).take_while(|l| !l.is_empty()).collect();
        let length = |line: &String| {
            line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok()
        };
        let mut answer: Value =
            serde_json::from_reader(reader.take(head.iter().find_map(length).unwrap())).unwrap();
        if head[0].contains(" 200 ") { Ok(answer["value"].take()) } else { Err(answer) }
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        self.call("POST", path, &body).unwrap()
    }

    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": parameters}))
    }

    pub fn resize(&self, width: u64, height: u64) {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", size);
    }

    pub fn prefer(&self, feature: &str, value: &str) {
        self.devtools(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": feature, "value": value}]}),
        );
    }

    /// Runs a script in every page from now on, before the page's own.
    pub fn inject(&self, source: &str) {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
    }

    /// As when its owner turns to another app.
    pub fn hide(&self) {
        self.post("/window/minimize", json!({}));
        self.awaits("document.hidden");
    }

    /// `back`, `forward` or `refresh`.
    pub fn navigate(&self, how: &str) {
        self.post(&format!("/{how}"), json!({}));
    }

    pub fn visit(&self, url: &str) {
        self.post("/url", json!({"url": url}));
    }

    /// Opens a tab and turns to it. Returns the one that was in front.
    pub fn new_tab(&self) -> Value {
        let old = self.call("GET", "/window", &json!({})).unwrap();
        self.turn_to(&self.post("/window/new", json!({"type": "window"}))["handle"]);
        old
    }

    pub fn turn_to(&self, tab: &Value) {
        self.post("/window", json!({"handle": tab}));
    }

    pub fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    #[track_caller]
    pub fn awaits(&self, condition: &str) {
        eventually(condition, || {
            (self.evaluate(&format!("Boolean({condition})")) == true).then_some(())
        });
    }

    pub fn count(&self, selector: &str) -> u64 {
        self.evaluate(&format!("document.querySelectorAll({selector:?}).length")).as_u64().unwrap()
    }

    /// Left, top, width and height.
    pub fn place(&self, selector: &str) -> [f64; 4] {
        self.sees(selector, "");
        let script = format!(
            "(({{x, y, width, height}}) => [x, y, width, height])(document.querySelector({selector:?}).getBoundingClientRect())"
        );
        serde_json::from_value(self.evaluate(&script)).unwrap()
    }

    /// Two taps on one spot, the second on whatever the first has put there once `then` is shown.
    pub fn double_tap(&self, selector: &str, then: &str) {
        let [x, y, width, height] = self.place(selector);
        let (x, y) = (x + width / 2.0, y + height / 2.0);
        let first = std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
        for time in [first, first + 0.25] {
            for kind in ["mousePressed", "mouseReleased"] {
                let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": time});
                self.devtools("Input.dispatchMouseEvent", event);
            }
            self.sees(then, "");
        }
    }

    /// Does something to an element, once it is there and holds still.
    #[track_caller]
    fn with(&self, selector: &str, action: &str, body: &Value) {
        eventually(selector, || {
            let found =
                self.call("POST", "/element", &json!({"using": "css selector", "value": selector}));
            let id = found.ok()?.as_object()?.values().next()?.as_str()?.to_owned();
            self.call("POST", &format!("/element/{id}/{action}"), body).ok()
        });
    }

    #[track_caller]
    pub fn tap(&self, selector: &str) {
        // A test taps faster than a person, and must not be taken for a double tap.
        self.evaluate("document.body.click()");
        self.evaluate(&format!(
            "document.querySelector({selector:?})?.scrollIntoView({{block: 'nearest'}})"
        ));
        self.with(selector, "click", &json!({}));
    }

    /// Replaces a field's text and presses Enter.
    #[track_caller]
    pub fn enter(&self, selector: &str, text: &str) {
        self.with(selector, "clear", &json!({}));
        self.press(selector, &format!("{text}\u{e007}"));
    }

    #[track_caller]
    pub fn press(&self, selector: &str, keys: &str) {
        self.with(selector, "value", &json!({"text": keys}));
    }

    /// Waits until an element shows `text`, and returns all that it shows.
    #[track_caller]
    pub fn sees(&self, selector: &str, text: &str) -> String {
        eventually(&format!("{text:?} in {selector}"), || {
            let shown = self.evaluate(&format!("(found => found?.innerText ?? found?.textContent)(document.querySelector({selector:?}))"));
            shown.as_str().filter(|shown| shown.contains(text)).map(String::from)
        })
    }

    /// Saves what is in the window.
    pub fn photograph(&self, file: &Path) {
        let picture = self.call("GET", "/screenshot", &json!({})).unwrap();
        let bytes = data_encoding::BASE64.decode(picture.as_str().unwrap().as_bytes());
        fs::write(file, bytes.unwrap()).unwrap();
    }

    /// The browser itself reports each attempt that found the server down.
    pub fn forgive_lost_connections(&self) {
        let console = self.console();
        assert!(console.iter().all(|line| line.contains("WebSocket connection to")), "{console:?}");
    }

    pub fn console(&self) -> Vec<String> {
        if !self.has_console {
            return Vec::new();
        }
        let entries = self.post("/se/log", json!({"type": "browser"}));
        entries.as_array().unwrap().iter().map(|entry| entry["message"].to_string()).collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let console = self.console();
        if std::thread::panicking() {
            let script = json!({"script": "return location.hash + ' ' + document.body.innerText", "args": []});
            eprintln!("the page: {:?}", self.call("POST", "/execute/sync", &script));
        }
        let _ = self.call("DELETE", "", &json!({}));
        if std::thread::panicking() {
            eprintln!("the console: {console:#?}");
        } else {
            assert_eq!(console, [""; 0]);
        }
    }
}
