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
    io::ReadBuf,
    net::TcpStream,
    time::{Instant, Sleep, sleep, sleep_until, timeout},
};
use tokio_util::codec::Decoder;
use tracing::{Instrument, Span};

use super::{Frame, opening, wire::TelnetWire};
use crate::{
    client::{Client, ClientId},
    net::{
        Door, Ending, House,
        admission::{self, LINGER, Slot, source_of},
        pace::Pace,
    },
    protocol::{Command, Event, Move, Preferences, Refusal},
    session::Session,
    text::{self, Screen, Style},
};

const READ_SIZE: usize = 2048;
/// How long a client gets to read its last replies.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(5);

/// The rare stages are boxed, so that an idle connection does not carry their state.
pub fn serve(stream: TcpStream, peer: SocketAddr, house: Arc<House>) -> impl Future<Output = ()> {
    let opening = Box::pin(Connection::open(stream, peer, house));
    async move {
        let Some(mut connection) = opening.await else { return };
        let ending = connection.converse().await;
        let span = connection.papers.span.clone();
        Box::pin(connection.close(ending).instrument(span)).await;
    }
}

struct Connection {
    client: Arc<Client<TelnetWire>>,
    session: Session,
    /// Read but not yet decoded. It holds no memory while empty.
    input: BytesMut,
    at_end: bool,
    judged: bool,
    pace: Pace,
    /// Boxed, because a move needs neither and a task's size goes up in steps of 128 bytes.
    papers: Box<Papers>,
}

struct Papers {
    span: Span,
    slot: Slot,
}

enum Wake {
    Line(Result<Command, Refusal>),
    Frame(Frame),
    Timer,
    Ended(Ending),
}

impl From<Frame> for Wake {
    fn from(frame: Frame) -> Self {
        Self::Line(match frame {
            Frame::Line(line) => text::parse(&line),
            Frame::TooLong => Err(Refusal::LineTooLong),
            Frame::BadEncoding => Err(Refusal::BadEncoding),
            Frame::EndOfInput => Ok(Command::Quit),
            other => return Self::Frame(other),
        })
    }
}

impl Connection {
    async fn open(mut stream: TcpStream, peer: SocketAddr, house: Arc<House>) -> Option<Self> {
        let (slot, peer) =
            house.admit(Door::Telnet, &mut stream, peer, |why| why.explain().into()).await?;
        let (id, lobby) = (ClientId::next(), &house.lobby);
        let span = tracing::info_span!("connection", id = id.0, door = "telnet", %peer);
        let screen = Screen::new(Style::Online, Preferences::default());
        let client = Arc::new_cyclic(|me| {
            Client::new(id, screen, TelnetWire::new(stream, me.clone(), &house))
        });
        let session = Session::new(lobby.clone(), client.clone(), source_of(peer.ip()));
        session.greet();
        let (input, pace) = (BytesMut::new(), Pace::new(lobby.now()));
        let papers = Box::new(Papers { span, slot });
        Some(Self { client, session, input, at_end: false, judged: false, pace, papers })
    }

    async fn converse(&mut self) -> Ending {
        let mut timer = pin!(sleep_until(self.deadline()));
        loop {
            let rare = match poll_fn(|cx| self.poll(cx, timer.as_mut())).await {
                Wake::Line(Ok(Command::Move(said))) if self.play(said) => None,
                wake => {
                    let span = self.papers.span.clone();
                    Some(Box::pin(self.attend(wake, timer.as_mut()).instrument(span)))
                }
            };
            if let Some(rare) = { rare }
                && let Some(ending) = rare.await
            {
                return ending;
            }
            if !self.input.is_empty() {
                tokio::task::yield_now().await;
            }
        }
    }

    fn deadline(&self) -> Instant {
        let lobby = self.session.lobby();
        lobby.instant(self.pace.deadline(&lobby.config))
    }

    /// Answers a move that has nothing to wait for. It only puts the idle deadline back, so the
    /// timer is left to ring early.
    fn play(&mut self, said: Move) -> bool {
        let lobby = self.session.lobby();
        let now = lobby.now();
        let is_played = self.pace.wait(lobby, now).is_zero() && self.session.play(said);
        if is_played {
            self.pace.count_line(lobby, now);
            self.papers.slot.house.outboxes.write_if_full();
        }
        is_played
    }

    async fn attend(&mut self, wake: Wake, mut timer: Pin<&mut Sleep>) -> Option<Ending> {
        let lobby = self.session.lobby();
        let is_typed = match &wake {
            Wake::Frame(frame) => !matches!(frame, Frame::Answer(_) | Frame::Terminal(_)),
            other => matches!(other, Wake::Line(_)),
        };
        let wait = is_typed.then(|| self.pace.count_line(lobby, lobby.now()));
        if let Some(wait) = wait.filter(|wait| !wait.is_zero()) {
            sleep(wait).await;
        }
        let ending = match wake {
            Wake::Ended(ending) => Some(ending),
            Wake::Timer => {
                self.pace.check(&lobby.config, lobby.now(), &self.client).then_some(Ending::Idle)
            }
            Wake::Frame(frame) => self.answer(frame),
            Wake::Line(line) => {
                self.session.handle(line).await;
                None
            }
        };
        if timer.is_elapsed() || self.deadline() < timer.deadline() {
            timer.as_mut().reset(self.deadline());
        }
        ending
    }

    /// No input is taken while output waits, so a client cannot outrun its own replies.
    fn poll(&mut self, cx: &mut Context, timer: Pin<&mut Sleep>) -> Poll<Wake> {
        if timer.poll(cx).is_ready() {
            return Poll::Ready(Wake::Timer);
        }
        loop {
            let mut output = self.client.lock();
            output.wire.watch(cx);
            let flushed = match output.wire.is_posted() && self.input.is_empty() {
                true => Poll::Ready(()),
                false => output.wire.poll_flush(cx),
            };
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
                Ok(Some(frame)) => return Poll::Ready(frame.into()),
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
        ready!(self.client.lock().wire.poll_read(cx, &mut buffer))?;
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

    async fn close(self, ending: Ending) {
        let Self { client, session, papers: _slot_held_to_the_end, .. } = self;
        ending.record(session.lobby(), session.is_player());
        session.hang_up();
        let _ = timeout(FLUSH_TIMEOUT, poll_fn(|cx| client.lock().wire.poll_flush(cx))).await;
        let socket = client.lock().wire.finish();
        if let Some(mut socket) = socket.filter(|_| ending != Ending::Dropped) {
            let _ = timeout(LINGER, admission::drain(&mut socket)).await;
        }
    }
}
