//! One telnet connection's task.

use std::{
    future::poll_fn,
    mem::MaybeUninit,
    net::SocketAddr,
    pin::{Pin, pin},
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::BytesMut;
use tokio::{
    io::{AsyncRead, ReadBuf},
    net::{TcpStream, tcp::OwnedReadHalf},
    time::{Sleep, sleep_until, timeout},
};
use tokio_util::codec::Decoder;
use tracing::Instrument;

use super::{Frame, opening, wire::TelnetWire};
use crate::{
    client::{Client, ClientId},
    lobby::Lobby,
    net::{
        Door, Ending, House,
        admission::{self, LINGER, source_of},
        pace::Pace,
    },
    protocol::{Command, Event, Preferences, Refusal},
    session::Session,
    text::{self, Screen, Style},
};

const READ_SIZE: usize = 2048;
/// How long a client gets to read its last replies.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(5);

pub async fn serve(mut stream: TcpStream, peer: SocketAddr, house: Arc<House>) {
    // The rare stages are boxed, so that an idle connection does not carry their state.
    let admitted =
        Box::pin(house.admit(Door::Telnet, &mut stream, peer, |why| why.explain().into())).await;
    let Some((_slot, peer)) = admitted else { return };
    let id = ClientId::next();
    let span = tracing::info_span!("connection", id = id.0, door = "telnet", %peer);
    let mut connection = Connection::open(stream, id, peer, &house.lobby);
    let ending = connection.converse(&house.lobby).instrument(span.clone()).await;
    Box::pin(connection.close(ending, &house.lobby).instrument(span)).await;
}

struct Connection {
    reader: OwnedReadHalf,
    client: Arc<Client<TelnetWire>>,
    session: Session,
    /// Read but not yet decoded. It holds no memory while empty.
    input: BytesMut,
    at_end: bool,
    judged: bool,
    pace: Pace,
}

enum Wake {
    Frame(Frame),
    Timer,
    Ended(Ending),
}

impl Connection {
    fn open(stream: TcpStream, id: ClientId, peer: SocketAddr, lobby: &Arc<Lobby>) -> Self {
        let (reader, writer) = stream.into_split();
        let wire = TelnetWire::new(writer, lobby.config.unsent_bytes);
        let screen = Screen::new(Style::Online, Preferences::default());
        let client = Arc::new(Client::new(id, screen, wire));
        let session = Session::new(lobby.clone(), client.clone(), source_of(peer.ip()));
        session.greet();
        let (input, pace) = (BytesMut::new(), Pace::new(lobby.now()));
        Self { reader, client, session, input, at_end: false, judged: false, pace }
    }

    async fn converse(&mut self, lobby: &Lobby) -> Ending {
        let config = &lobby.config;
        let mut timer = pin!(sleep_until(lobby.instant(self.pace.deadline(config))));
        loop {
            match poll_fn(|cx| self.poll(cx, timer.as_mut())).await {
                Wake::Ended(ending) => return ending,
                Wake::Timer if self.pace.check(config, lobby.now(), &self.client) => {
                    return Ending::Idle;
                }
                Wake::Timer => {}
                Wake::Frame(frame) => {
                    if let Some(wait) = self.pace_frame(&frame, lobby) {
                        timer.as_mut().reset(lobby.instant(lobby.now() + wait));
                        timer.as_mut().await;
                    }
                    if let Some(ending) = self.handle(frame).await {
                        return ending;
                    }
                    if !self.input.is_empty() {
                        tokio::task::yield_now().await;
                    }
                }
            }
            // A line usually puts the deadline back, and then the timer is left to ring early.
            let deadline = lobby.instant(self.pace.deadline(config));
            if timer.is_elapsed() || deadline < timer.deadline() {
                timer.as_mut().reset(deadline);
            }
        }
    }

    /// How long a frame must wait, if it is one that a person would have typed.
    fn pace_frame(&mut self, frame: &Frame, lobby: &Lobby) -> Option<Duration> {
        let is_negotiation = matches!(frame, Frame::Answer(_) | Frame::Terminal(_));
        let wait = (!is_negotiation).then(|| self.pace.count_line(&lobby.config, lobby.now()));
        wait.filter(|wait| !wait.is_zero())
    }

    /// No input is taken while output waits, so a client cannot outrun its own replies.
    fn poll(&mut self, cx: &mut Context, timer: Pin<&mut Sleep>) -> Poll<Wake> {
        if timer.poll(cx).is_ready() {
            return Poll::Ready(Wake::Timer);
        }
        loop {
            let mut output = self.client.lock();
            let flushed = output.wire.poll_flush(cx);
            if let Some(ending) = output.wire.ending {
                return Poll::Ready(Wake::Ended(ending));
            }
            ready!(flushed);
            output.wire.codec.quiet = output.screen.preferences.json;
            let decoded = match self.at_end {
                true => output.wire.codec.decode_eof(&mut self.input),
                false => output.wire.codec.decode(&mut self.input),
            };
            drop(output);
            if self.input.is_empty() {
                self.input = BytesMut::new();
            }
            match decoded {
                Ok(Some(frame)) => return Poll::Ready(Wake::Frame(frame)),
                Ok(None) if !self.at_end => {}
                _ => return Poll::Ready(Wake::Ended(Ending::Dropped)),
            }
            if ready!(self.poll_read(cx)).is_err() {
                return Poll::Ready(Wake::Ended(Ending::Dropped));
            }
        }
    }

    /// Reads through the stack, so that waiting needs no buffer.
    fn poll_read(&mut self, cx: &mut Context) -> Poll<std::io::Result<()>> {
        let mut space = [MaybeUninit::uninit(); READ_SIZE];
        let mut buffer = ReadBuf::uninit(&mut space);
        ready!(Pin::new(&mut self.reader).poll_read(cx, &mut buffer))?;
        let read = buffer.filled();
        self.at_end = read.is_empty();
        self.input.extend_from_slice(read);
        if !self.judged {
            self.judge(read);
        }
        Poll::Ready(Ok(()))
    }

    fn judge(&mut self, read: &[u8]) {
        let verdict = opening::deserves_probe(read);
        self.judged = verdict.is_some();
        if verdict == Some(true) {
            let output = &mut *self.client.lock();
            let probe = output.wire.codec.probe();
            output.wire.queue(&probe);
            // With no Enter the cursor is still on the prompt's row, which the probe wipes.
            if !read.iter().any(|byte| b"\r\n".contains(byte)) {
                output.wire.queue(output.screen.prompt().as_bytes());
            }
        }
    }

    async fn handle(&mut self, frame: Frame) -> Option<Ending> {
        let line = match frame {
            Frame::Line(line) => text::parse(&line),
            Frame::TooLong => Err(Refusal::LineTooLong),
            Frame::BadEncoding => Err(Refusal::BadEncoding),
            Frame::EndOfInput => Ok(Command::Quit),
            other => return self.answer(other),
        };
        self.session.handle(line).await;
        None
    }

    /// Handles what is between the client and the codec.
    fn answer(&mut self, frame: Frame) -> Option<Ending> {
        match frame {
            Frame::Line(_) | Frame::TooLong | Frame::BadEncoding | Frame::EndOfInput => {}
            Frame::AreYouThere => self.client.tell(Event::Here),
            Frame::Answer(bytes) => self.client.lock().wire.queue(&bytes),
            Frame::TimingMark(bytes) => {
                let output = &mut *self.client.lock();
                output.wire.queue(&bytes);
                if !output.screen.preferences.json {
                    output.wire.queue(format!("\r\n{}", output.screen.prompt()).as_bytes());
                }
            }
            Frame::Terminal(terminal) => self.client.lock().screen.terminal = terminal,
            Frame::Foreign(protocol) => {
                self.client.lock().wire.queue(protocol.answer());
                return Some(Ending::Foreign);
            }
        }
        None
    }

    async fn close(self, ending: Ending, lobby: &Lobby) {
        let Self { mut reader, client, session, .. } = self;
        ending.record(lobby, session.is_player());
        session.hang_up();
        let _ = timeout(FLUSH_TIMEOUT, poll_fn(|cx| client.lock().wire.poll_flush(cx))).await;
        client.lock().wire.shut();
        if ending != Ending::Dropped {
            let _ = timeout(LINGER, admission::drain(&mut reader)).await;
        }
    }
}
