//! The game on an SSH channel, with or without a pseudo-terminal.

use std::{collections::VecDeque, net::SocketAddr, sync::Arc};

use bytes::BytesMut;
use russh::{ChannelWriteHalf, server::Msg};
use tokio::{sync::mpsc, time::timeout};

use super::{
    editor::{Done, LineEditor},
    handler::{Input, Request},
};
use crate::{
    client::{Client, ClientId, Wire},
    lobby::Lobby,
    net::{
        admission::LINGER,
        conversation::{Conversation, Encode, Inlet, Line, Mailbox, Outlet},
        telnet::{Frame, charset, editor::Editor},
    },
    protocol::{Charset, Command, Preferences, Refusal},
    session::Doorway,
    text::{self, Page, Screen, Style},
};

pub async fn play(lobby: &Arc<Lobby>, who: (ClientId, SocketAddr), request: Request) {
    let Request { key, terminal, lang, command, input, mut output } = request;
    let mut screen = Screen::new(Style::Online, Preferences { lang, ..Preferences::default() });
    screen.terminal = terminal.unwrap_or_default();
    let encode: Encode = match terminal {
        Some(_) => |page, charset, out| charset::encode_page(page, charset, false, out),
        None => encode_for_pipe,
    };
    let doorway = Doorway { encrypted: true, ssh_key: key, page: None };
    let mut conversation = Conversation::new(lobby, who, doorway, screen, encode);
    conversation.session.recognise(command.is_none()).await;
    if let Some(command) = command {
        let mut line = Editor::default();
        command.iter().filter(|byte| !byte.is_ascii_control()).for_each(|&byte| {
            line.push(byte, Charset::Utf8);
        });
        conversation.session.handle(understand(line.take_line(Charset::Utf8))).await;
    }
    let editor = terminal.map(|_| LineEditor::default());
    let mut keyboard =
        Keyboard { input, unread: VecDeque::new(), editor, plain: Editor::default() };
    conversation.run(&mut keyboard, &mut output).await;
    drop(keyboard);
    let goodbye = async {
        output.exit_status(0).await?;
        output.eof().await?;
        output.close().await
    };
    let _may_be_gone = timeout(LINGER, goodbye).await;
}

/// A script expects bare line feeds.
fn encode_for_pipe(page: &Page, charset: Charset, out: &mut BytesMut) {
    let mut encoded = BytesMut::new();
    charset::encode_page(page, charset, false, &mut encoded);
    out.extend(encoded.iter().filter(|&&byte| byte != b'\r'));
}

fn understand(frame: Frame) -> Line {
    match frame {
        Frame::Line(line) => text::parse(&line),
        Frame::TooLong => Err(Refusal::LineTooLong),
        Frame::EndOfInput => Ok(Command::Quit),
        _ => Err(Refusal::BadEncoding),
    }
}

struct Keyboard {
    input: mpsc::Receiver<Input>,
    unread: VecDeque<u8>,
    /// With a pseudo-terminal the client sends each key and echoes nothing.
    editor: Option<LineEditor>,
    plain: Editor,
}

impl Keyboard {
    /// Uses up input as far as the end of a line.
    fn edit(&mut self, client: &Client<Mailbox>) -> Option<Done> {
        let output = &mut *client.lock();
        let charset = output.screen.preferences.wire_charset();
        let mut bytes = std::iter::from_fn(|| self.unread.pop_front());
        let Some(editor) = &mut self.editor else {
            return bytes.find_map(|byte| self.plain.push(byte, charset)).map(Done::Line);
        };
        let done = bytes.find_map(|byte| editor.push(byte, charset));
        let (prompt, width) = (output.screen.prompt(), output.screen.width());
        let echo = editor.echo(done.as_ref(), prompt, width);
        output.wire.send(&Page::verbatim(&echo), charset);
        output.wire.typed = editor.shown();
        done
    }
}

impl Inlet for Keyboard {
    async fn next(&mut self, client: &Client<Mailbox>) -> Option<Line> {
        loop {
            match self.edit(client) {
                Some(Done::Line(frame)) => return Some(understand(frame)),
                Some(Done::Interrupt) => return None,
                None => {}
            }
            match self.input.recv().await {
                Some(Input::Bytes(bytes)) => self.unread = bytes.into(),
                Some(Input::Width(width)) => client.lock().screen.terminal.width = width,
                // The last line counts even without its line end.
                None if !self.plain.is_empty() => self.unread.push_back(b'\n'),
                None => return None,
            }
        }
    }
}

impl Outlet for ChannelWriteHalf<Msg> {
    async fn write(&mut self, bytes: BytesMut) -> bool {
        self.data_bytes(bytes).await.is_ok()
    }
}
