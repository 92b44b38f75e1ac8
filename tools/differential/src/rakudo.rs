//! Asks the installed `raku`, and remembers its answers.

use crate::program::SURVEY;
use crate::{Answer, Program, digest};
use quadrinity_core::Status;
use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

const SERVE: &str = include_str!("serve.raku");

/// Rakudo never frees a compiled unit, so a shared process is replaced after this many programs.
const PROGRAMS_PER_PROCESS: usize = 250;

pub struct Rakudo {
    /// The first line of `raku --version`.
    pub version: String,
    cache: PathBuf,
    server: Option<Server>,
}

/// A process that runs one program after another.
struct Server {
    process: Child,
    output: BufReader<ChildStdout>,
    served: usize,
}

impl Rakudo {
    /// Answers are kept under `folder`, apart for each version of Rakudo.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let banner = Command::new("raku").arg("--version").output().map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot run raku ({error}); install Rakudo and put it on PATH"),
            )
        })?;
        let banner = String::from_utf8_lossy(&banner.stdout);
        let cache = folder.join(digest(&banner));
        fs::create_dir_all(&cache)?;
        let version = banner.lines().next().unwrap_or_default().trim_start_matches("Welcome to ").into();
        Ok(Self { version, cache, server: None })
    }

    /// The answer of a process that runs nothing else.
    pub fn alone(&mut self, program: &Program) -> io::Result<Answer> {
        let source = program.source();
        remembered(&self.cache.join(digest(&source)), || {
            let run = raku(&source).output()?;
            Ok(answer(run.status.success(), String::from_utf8_lossy(&run.stdout).into()))
        })
    }

    /// The answer of a process that has compiled the survey once for many programs, which is much quicker.
    pub fn shared(&mut self, program: &Program) -> io::Result<Answer> {
        remembered(&self.cache.join(digest(&(program.source() + SERVE))), || {
            let server = self.server.take().filter(|server| server.served < PROGRAMS_PER_PROCESS);
            self.server.insert(server.map_or_else(Server::start, Ok)?).run(program)
        })
    }
}

impl Server {
    fn start() -> io::Result<Self> {
        let mut process = raku(&format!("{SURVEY}{SERVE}")).stdin(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { process, output, served: 0 })
    }

    fn run(&mut self, program: &Program) -> io::Result<Answer> {
        self.served += 1;
        let input = self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all((program.without_survey().replace('\n', "\x1f") + "\n").as_bytes())?;
        let mut output = String::new();
        while self.output.read_line(&mut output)? > 0 {
            if let Some((printed, status)) = output.split_once('\x1e') {
                return Ok(answer(status.trim() == "0", printed.into()));
            }
        }
        Err(io::Error::other("raku ended in the middle of a program; try --alone"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.stdin = None;
        let _ = self.process.wait();
    }
}

fn raku(source: &str) -> Command {
    let mut command = Command::new("raku");
    // Each program runs once, so MoarVM's specializer only doubles the time.
    command.env("MVM_SPESH_DISABLE", "1");
    command.args(["-e", source]).stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

fn answer(succeeded: bool, output: String) -> Answer {
    Answer { status: if succeeded { Status::Success } else { Status::Failed }, output }
}

fn remembered(file: &Path, ask: impl FnOnce() -> io::Result<Answer>) -> io::Result<Answer> {
    if let Ok(text) = fs::read_to_string(file)
        && let Some((output, status)) = text.rsplit_once('\x1e')
    {
        return Ok(answer(status == "Success", output.into()));
    }
    let answer = ask()?;
    fs::write(file, format!("{}\x1e{:?}", answer.output, answer.status))?;
    Ok(answer)
}
