//! A second thread that watches a run. It passes output on as it comes, so a slow reader never holds the program up,
//! and it ends the process if one operation outruns a limit by more than the engine can notice.

use crate::{Exit, report};
use quadrinity_core::Limits;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_millis(10);
/// How long past its timeout the engine has to stop by itself, which keeps its trace.
const GRACE: Duration = Duration::from_millis(350);
const SILENCE_BEFORE_SIGN: Duration = Duration::from_secs(1);
/// Below this the command itself is much of the process, so a smaller heap limit says little about the whole.
const SMALLEST_WATCHED_HEAP: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Output,
    Error,
}

static UNSENT: Mutex<Vec<(Channel, String)>> = Mutex::new(Vec::new());
static IS_SHORT_OF_MEMORY: AtomicBool = AtomicBool::new(false);

pub fn send(channel: Channel, text: &str) {
    let mut unsent = UNSENT.lock().unwrap_or_else(PoisonError::into_inner);
    match unsent.last_mut() {
        Some((last, earlier)) if *last == channel => earlier.push_str(text),
        _ => unsent.push((channel, text.into())),
    }
}

pub fn is_short_of_memory() -> bool {
    IS_SHORT_OF_MEMORY.load(Ordering::Relaxed)
}

/// Does `job`, which should take no longer than `timeout`. Fails if its output cannot be written.
pub fn over<T: Send>(
    limits: &Limits,
    timeout: Duration,
    job: impl FnOnce() -> T + Send,
) -> Result<T, String> {
    let (ending, ended) = mpsc::channel::<()>();
    let mut watcher = Watcher {
        started: Instant::now(),
        last_heard: Instant::now(),
        is_line_open: false,
        shows_sign: false,
        fault: None,
    };
    thread::scope(|scope| {
        let watching = thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(PAUSE) == Err(mpsc::RecvTimeoutError::Timeout) {
                watcher.enforce(limits.heap_bytes, timeout);
                watcher.pass_on();
                watcher.show_sign();
            }
            watcher.pass_on();
            watcher.hide_sign();
            watcher.fault
        });
        let watching = watching.map_err(|error| format!("cannot start a thread: {error}"))?;
        let result = crate::limits::with_stack_for(limits, job);
        drop(ending);
        watching
            .join()
            .ok()
            .flatten()
            .map_or(result, |error| Err(format!("cannot write to standard output: {error}")))
    })
}

struct Watcher {
    started: Instant,
    last_heard: Instant,
    is_line_open: bool,
    shows_sign: bool,
    fault: Option<io::Error>,
}

impl Watcher {
    fn enforce(&mut self, heap_bytes: usize, timeout: Duration) {
        let (allowed, used) = (
            heap_bytes.max(SMALLEST_WATCHED_HEAP),
            memory_stats::memory_stats().map_or(0, |it| it.physical_mem),
        );
        IS_SHORT_OF_MEMORY.store(used > allowed / 10 * 16, Ordering::Relaxed);
        let reason = match () {
            _ if used > allowed / 10 * 18 => {
                format!("heap limit reached: the program needs more than {heap_bytes} bytes")
            }
            _ if self.started.elapsed() > timeout.saturating_add(GRACE) => {
                "time limit reached: the program was still running".into()
            }
            _ => return,
        };
        self.pass_on();
        self.hide_sign();
        report::error(&reason);
        std::process::exit(Exit::LimitReached as i32);
    }

    fn pass_on(&mut self) {
        let unsent = std::mem::take(&mut *UNSENT.lock().unwrap_or_else(PoisonError::into_inner));
        for (channel, text) in unsent.into_iter().filter(|(_, text)| !text.is_empty()) {
            self.hide_sign();
            (self.last_heard, self.is_line_open) = (Instant::now(), !text.ends_with('\n'));
            if channel == Channel::Error {
                report::verbatim(&text);
            } else if let Err(error) = io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())
                // A reader such as `head` may leave once it has what it wants.
                && error.kind() != ErrorKind::BrokenPipe
            {
                self.fault = Some(error);
            }
        }
    }

    fn show_sign(&mut self) {
        if !self.shows_sign
            && !self.is_line_open
            && self.last_heard.elapsed() > SILENCE_BEFORE_SIGN
            && io::stderr().is_terminal()
        {
            report::verbatim("still running…");
            self.shows_sign = true;
        }
    }

    fn hide_sign(&mut self) {
        if std::mem::take(&mut self.shows_sign) {
            report::verbatim("\r              \r");
        }
    }
}
