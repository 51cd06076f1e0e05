//! What `/metrics` reports. A server has one `Metrics`, whose counters any task may raise, and the
//! admin door renders it when it is asked. Every label value is a constant of the program, so no
//! player can make the set of samples grow.

use std::sync::LazyLock;

use prometheus_client::{
    encoding::prometheus_text,
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::{Metric, Registry},
};

type Labels<const N: usize> = [(&'static str, &'static str); N];

/// The log belongs to the process, and is older than any server in it.
pub static LOG_DROPPED: LazyLock<Counter> = LazyLock::new(Counter::default);

#[derive(Debug)]
pub struct Metrics {
    registry: Registry,
    pub connections: Family<Labels<1>, Gauge>,
    pub accepted: Family<Labels<1>, Counter>,
    pub closed: Family<Labels<1>, Counter>,
    pub tables: Gauge,
    pub held_tables: Gauge,
    pub games: Family<Labels<2>, Counter>,
    pub moves: Counter,
    pub match_wait: Family<Labels<1>, Histogram, fn() -> Histogram>,
    pub store_up: Gauge,
    pub store_backlog: Gauge,
    pub store_failures: Counter,
    pub store_dropped: Counter,
    pub replicas: Gauge,
    refusals: Family<Labels<1>, Counter>,
}

impl Default for Metrics {
    fn default() -> Self {
        fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
            let metric = M::default();
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("laststick");
        let to = &mut registry;
        let waits: fn() -> Histogram =
            || Histogram::new([0.1, 0.5, 1.0, 2.5, 5.0, 10.5, 30.0, 60.0]);
        let match_wait = Family::new_with_constructor(waits);
        to.register("match_wait_seconds", "Time waited for a match", match_wait.clone());
        to.register("log_dropped_lines", "Log lines that nobody read in time", LOG_DROPPED.clone());
        Self {
            connections: add(to, "connections", "Open connections"),
            accepted: add(to, "connections_accepted", "Connections let in"),
            closed: add(to, "connections_closed", "Connections that ended, by cause"),
            tables: add(to, "tables", "Open tables"),
            held_tables: add(to, "tables_held", "Open tables at which every line has dropped"),
            games: add(to, "games", "Finished rounds, by game and result"),
            moves: add(to, "moves", "Moves made, by humans and bots"),
            refusals: add(to, "refusals", "Refused connections and commands, by reason"),
            store_up: add(to, "store_up", "Whether the latest write to the store succeeded"),
            store_backlog: add(to, "store_backlog", "Changes that wait for a failing store"),
            store_failures: add(to, "store_failures", "Writes to the store that failed"),
            store_dropped: add(to, "store_dropped_results", "Results lost to a full backlog"),
            replicas: add(to, "replicas", "Live replicas, if the store is PostgreSQL"),
            match_wait,
            registry,
        }
    }
}

impl Metrics {
    pub fn refused(&self, reason: &'static str) {
        self.refusals.get_or_create(&[("reason", reason)]).inc();
    }

    /// Prometheus's text format.
    pub fn render(&self) -> String {
        let mut page = String::new();
        prometheus_text::encode(&mut page, &self.registry)
            .expect("writing to a string cannot fail");
        page
    }
}
