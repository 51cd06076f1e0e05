//! Headless Chromium, driven through chromedriver's WebDriver protocol.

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
    _process: Daemon,
    _turn: Turn,
}

impl Browser {
    pub fn open(language: &str) -> Self {
        let _turn = Turn::wait(Kind::Browser);
        let driver = free_address();
        let mut command = Command::new("chromedriver");
        command.arg(format!("--port={}", driver.port())).stdout(Stdio::null());
        let _process = Daemon(command.spawn().expect("chromedriver"));
        eventually("chromedriver", || TcpStream::connect(driver).ok());
        let mut browser = Self { driver, session: String::new(), _process, _turn };
        let arguments = [
            "--headless",
            "--no-sandbox",
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            &format!("--accept-lang={language}"),
        ];
        let wanted = json!({"goog:chromeOptions": {"args": arguments}, "goog:loggingPrefs": {"browser": "ALL"}});
        let session = browser.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        browser.resize(360, 740);
        browser
    }

    fn call(&self, method: &str, path: &str, body: &Value) -> Result<Value, Value> {
        let (mut stream, body) = (TcpStream::connect(self.driver).unwrap(), body.to_string());
        stream.set_read_timeout(Some(2 * PATIENCE)).unwrap();
        let head = format!("{method} /session{}{path} HTTP/1.1\r\nHost: localhost", self.session);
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

    fn devtools(&self, command: &str, parameters: Value) -> Value {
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
            let shown = self.evaluate(&format!("document.querySelector({selector:?})?.innerText"));
            shown.as_str().filter(|shown| shown.contains(text)).map(String::from)
        })
    }

    /// Saves the whole page at a width, after checking that nothing sticks out sideways.
    pub fn photograph(&self, width: u64, file: &Path) {
        self.resize(width, 740);
        let measure =
            |what| self.evaluate(&format!("document.documentElement.{what}")).as_u64().unwrap();
        self.resize(width, measure("scrollHeight"));
        assert!(measure("scrollWidth") <= width, "{file:?} is too wide");
        let picture = self.devtools("Page.captureScreenshot", json!({}));
        let bytes = data_encoding::BASE64.decode(picture["data"].as_str().unwrap().as_bytes());
        fs::write(file, bytes.unwrap()).unwrap();
    }

    pub fn console(&self) -> Vec<String> {
        let entries = self.post("/se/log", json!({"type": "browser"}));
        entries.as_array().unwrap().iter().map(|entry| entry["message"].to_string()).collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let console = self.console();
        let _ = self.call("DELETE", "", &json!({}));
        match std::thread::panicking() {
            true => eprintln!("the console: {console:#?}"),
            false => assert_eq!(console, [""; 0]),
        }
    }
}
