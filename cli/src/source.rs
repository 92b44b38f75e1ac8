//! Reads a program from a file or from standard input.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

#[derive(Clone, Debug)]
pub struct Source {
    /// What diagnostics call it.
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path, limit: usize) -> Result<Self, String> {
        let name = if path == Path::new("-") { "<stdin>".to_owned() } else { path.display().to_string() };
        let text = Self::text_of(path, limit).map_err(|problem| format!("cannot read {name}: {problem}"))?;
        // The engine takes lone carriage returns for the ends of lines too, and diagnostics must agree with it.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        Ok(Self { name, text })
    }

    /// Reads just past `limit` bytes at most: enough for the engine to report that it is too long.
    pub fn text_of(path: &Path, limit: usize) -> Result<String, String> {
        let read = |input: &mut dyn Read| {
            let mut bytes = Vec::new();
            input.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
        };
        let bytes = if path == Path::new("-") {
            read(&mut io::stdin())
        } else {
            File::open(path).and_then(|mut file| read(&mut file))
        };
        let bytes = bytes.map_err(|error| match error.kind() {
            ErrorKind::NotFound => "there is no such file".into(),
            _ if path.is_dir() => "it is a folder, not a file".into(),
            _ => error.to_string(),
        })?;
        if bytes.len() > limit {
            // The cut may have split a character, which is not the file's fault.
            return Ok(String::from_utf8_lossy(&bytes).into_owned());
        }
        String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = valid.split(|&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text; save the file as UTF-8")
        })
    }
}
