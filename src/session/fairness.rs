//! Sharing the processor and the store among addresses. An address that wants more than its share
//! waits in a queue of its own, so nobody else waits behind it.

use std::{
    collections::HashMap,
    future::poll_fn,
    net::IpAddr,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{Instant, sleep, timeout},
};

use super::ServerContext;
use crate::rate::{Limiter, Rate, SECOND};

/// Half a core, in microseconds a second. The busiest class needs a tenth of that.
const CPU_SHARE: u32 = 500_000;
const CPU_BURST: u32 = 5000;
/// After this long a query goes ahead of its turn, so that a slow store is not waited for twice.
const MAX_STORE_WAIT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Fairness {
    cpu_used: Limiter,
    cpu_queues: Queues,
    store_queues: Queues,
}

/// A queue for each address, which exists only while someone is in it.
#[derive(Clone, Default)]
struct Queues(Arc<Mutex<HashMap<IpAddr, Arc<Semaphore>>>>);

/// A place in a queue, or at its head. Dropping it lets the next one go.
pub struct Turn {
    queues: Queues,
    source: IpAddr,
    queue: Arc<Semaphore>,
    head: Option<OwnedSemaphorePermit>,
}

impl Queues {
    async fn wait(&self, source: IpAddr) -> Turn {
        let queue =
            self.0.lock().entry(source).or_insert_with(|| Arc::new(Semaphore::new(1))).clone();
        let mut turn = Turn { queues: self.clone(), source, queue, head: None };
        turn.head = turn.queue.clone().acquire_owned().await.ok();
        turn
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let mut queues = self.queues.0.lock();
        self.head = None;
        // The map has one reference, and this turn the other.
        if Arc::strong_count(&self.queue) == 2 {
            queues.remove(&self.source);
        }
    }
}

impl ServerContext {
    fn cpu_rate(&self) -> Rate {
        let config = self.config();
        let share = if config.lines_per_sec == 0 { 0 } else { config.by_address(CPU_SHARE) };
        Rate::new(share, SECOND, CPU_BURST)
    }

    pub fn charge_cpu(&self, source: IpAddr, time: Duration) {
        self.fairness.cpu_used.spend(
            source,
            time.as_micros() as u32 + 1,
            self.cpu_rate(),
            self.now(),
        );
    }

    /// Runs `work` once the address is within its share, and charges it the time that it runs,
    /// without the time that it waits.
    pub async fn with_cpu_share<T>(
        &self,
        source: IpAddr,
        mut work: Pin<&mut impl Future<Output = T>>,
    ) -> T {
        let rate = self.cpu_rate();
        if rate.is_off() {
            return work.await;
        }
        if self.is_over_cpu_share(source, rate) {
            self.wait_for_cpu(source, rate).await;
        }
        poll_fn(|cx| self.poll_and_charge(source, work.as_mut(), cx)).await
    }

    /// The same for work that lasts as long as a connection, such as a library's protocol loop. It
    /// waits for the address's share each time that it is woken, and not only at its start.
    #[cfg(any(feature = "ssh", feature = "web"))]
    pub fn always_with_cpu_share<T>(
        &self,
        source: IpAddr,
        mut work: Pin<&mut impl Future<Output = T>>,
    ) -> impl Future<Output = T> {
        // Boxed, so that an idle connection does not hold room for it.
        let mut waiting = None;
        poll_fn(move |cx| {
            let rate = self.cpu_rate();
            let has_queue = || self.fairness.cpu_queues.0.lock().contains_key(&source);
            if waiting.is_none() && (self.is_over_cpu_share(source, rate) || has_queue()) {
                waiting = Some(Box::pin(self.wait_for_cpu(source, rate)));
            }
            let Some(wait) = &mut waiting else {
                return self.poll_and_charge(source, work.as_mut(), cx);
            };
            let (_turn, debt) = std::task::ready!(wait.as_mut().poll(cx));
            waiting = None;
            // One SSH key exchange can take ten milliseconds, and no other task should wait for it.
            // A large debt shows that the address's steps are that long.
            let mut step = || self.poll_and_charge(source, work.as_mut(), cx);
            if debt > Duration::from_millis(3) { on_own_thread(step) } else { step() }
        })
    }

    fn is_over_cpu_share(&self, source: IpAddr, rate: Rate) -> bool {
        !self.fairness.cpu_used.wait(source, rate, self.now()).is_zero()
    }

    /// Returns the head of the queue, and the debt that was waited out there.
    async fn wait_for_cpu(&self, source: IpAddr, rate: Rate) -> (Turn, Duration) {
        let turn = self.fairness.cpu_queues.wait(source).await;
        let debt = self.fairness.cpu_used.wait(source, rate, self.now());
        if !debt.is_zero() {
            sleep(debt).await;
        }
        (turn, debt)
    }

    fn poll_and_charge<T>(
        &self,
        source: IpAddr,
        work: Pin<&mut impl Future<Output = T>>,
        cx: &mut Context,
    ) -> Poll<T> {
        let started = Instant::now();
        let outcome = work.poll(cx);
        self.charge_cpu(source, started.elapsed());
        outcome
    }

    /// An address has one query at a time in the store's own queue.
    pub(super) async fn store_turn(&self, source: IpAddr) -> Option<Turn> {
        if self.config().connections_per_ip == 0 {
            return None;
        }
        timeout(MAX_STORE_WAIT, self.fairness.store_queues.wait(source)).await.ok()
    }
}

/// Hands this thread's other tasks to another thread first, if the runtime can have several.
#[cfg(any(feature = "ssh", feature = "web"))]
fn on_own_thread<T>(work: impl FnOnce() -> T) -> T {
    use tokio::runtime::{Handle, RuntimeFlavor};
    if Handle::current().runtime_flavor() == RuntimeFlavor::MultiThread {
        tokio::task::block_in_place(work)
    } else {
        work()
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use tokio::task::JoinSet;

    use super::*;
    use crate::config::Config;

    #[cfg(any(feature = "ssh", feature = "web"))]
    #[tokio::test(start_paused = true)]
    async fn lasting_work_waits_for_its_share_at_every_step() {
        let server = ServerContext::in_memory(Config::default(), 0);
        let (greedy, started) = (IpAddr::from([192, 0, 2, 1]), Instant::now());
        let work = pin!(async {
            for _ in 0..50 {
                server.charge_cpu(greedy, SECOND / 100);
                tokio::task::yield_now().await;
            }
        });
        server.always_with_cpu_share(greedy, work).await;
        assert!((0.95..1.05).contains(&started.elapsed().as_secs_f32()), "half a second's work");
    }

    #[tokio::test(start_paused = true)]
    async fn a_greedy_address_waits_in_its_own_queues_and_nobody_else_does() {
        let server = ServerContext::in_memory(Config::default(), 0);
        let [greedy, honest] = [1, 2].map(|last| IpAddr::from([192, 0, 2, last]));
        let (started, mut tasks) = (Instant::now(), JoinSet::new());
        for server in vec![server.clone(); 250] {
            tasks.spawn(async move {
                let work = pin!(async { server.charge_cpu(greedy, SECOND / 500) });
                server.with_cpu_share(greedy, work).await;
            });
        }
        let held = server.store_turn(greedy).await;
        tokio::task::yield_now().await;
        assert!(server.with_cpu_share(honest, pin!(server.store_turn(honest))).await.is_some());
        assert_eq!(started.elapsed(), Duration::ZERO);
        tasks.join_all().await;
        assert!((0.95..1.05).contains(&started.elapsed().as_secs_f32()), "half a second's work");
        assert!(server.store_turn(greedy).await.is_none());
        drop(held);
        let Fairness { cpu_queues, store_queues, .. } = &server.fairness;
        assert!(cpu_queues.0.lock().is_empty() && store_queues.0.lock().is_empty());
    }
}
