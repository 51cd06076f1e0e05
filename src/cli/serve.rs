//! `laststick serve`: logs, signals and the server.

use std::{
    io::{self, IsTerminal},
    net::Ipv4Addr,
};

use tokio::{runtime::Runtime, sync::oneshot};
use tracing_subscriber::{EnvFilter, filter::filter_fn, prelude::*};

use super::{Outcome, Settings, console, print};
use crate::{
    config::{Config, LogFormat},
    server::Server,
    session::{local_addresses, public_addresses},
    text,
};

pub fn run(settings: Settings) -> Outcome {
    let (config, warnings) = settings.load()?;
    start_logging(&config);
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    let runtime = Runtime::new()?;
    let outcome = runtime.block_on(serve(config));
    // What is left of the connections goes with the process.
    std::mem::forget(runtime);
    outcome
}

async fn serve(config: Config) -> Outcome {
    let mut next_signal = stop_signals()?;
    let server = Server::bind(config).await?;
    let directions = io::stdout().is_terminal().then(|| directions(server.config()));
    let (stop, stopped) = oneshot::channel();
    // First polled once the doors are open and logged.
    let until_stopped = async {
        let _a_closed_terminal_stops_nothing = print(&directions.unwrap_or_default()).is_ok();
        stopped.await.unwrap_or_default()
    };
    let second_signal = async {
        next_signal().await;
        let _ = stop.send(());
        next_signal().await;
        tracing::warn!("second signal: stopping at once");
    };
    tokio::select! {
        () = server.run(until_stopped) => {}
        () = second_signal => {}
    }
    Ok(())
}

/// How to connect, from this machine and from its network.
fn directions(config: &Config) -> String {
    let here = Ipv4Addr::LOCALHOST.into();
    let (local, public) = (local_addresses(config), public_addresses(config, Some((here, here))));
    text::directions(&local, &public, &console::player(console::locale_language()))
}

fn start_logging(config: &Config) {
    let filter =
        EnvFilter::builder().with_default_directive(config.log_level.into()).from_env_lossy();
    let colored = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let logs = (tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr))
        .with_target(false)
        .with_ansi(colored)
        .log_internal_errors(false);
    // Libraries log what passes through them, which here includes keys and tokens.
    let ours = filter_fn(|entry| entry.target().starts_with(env!("CARGO_CRATE_NAME")));
    match config.log_format {
        LogFormat::Text => logs.finish().with(ours).init(),
        LogFormat::Json => {
            logs.json().flatten_event(true).with_span_list(false).finish().with(ours).init()
        }
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!("{}", panic.to_string().escape_debug())));
}

/// Ctrl-C and SIGTERM, caught from now on. Process 1 ignores both unless it asks for them.
fn stop_signals() -> io::Result<impl AsyncFnMut()> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut interrupt, mut terminate) =
        (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move || {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}
