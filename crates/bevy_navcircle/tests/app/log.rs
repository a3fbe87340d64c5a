//! What all the tests have logged as errors.

use std::io::{self, Write};
use std::sync::Mutex;

static TEXT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct Recorder;

impl Write for Recorder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        TEXT.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn record() {
    let errors = tracing_subscriber::fmt().with_max_level(tracing::Level::ERROR);
    // Only the first test gets to set it.
    errors.with_writer(|| Recorder).try_init().ok();
}

/// How many lines hold all of these words.
pub fn count(words: &[&str]) -> usize {
    let text = String::from_utf8(TEXT.lock().unwrap().clone()).unwrap();
    text.lines().filter(|line| words.iter().all(|word| line.contains(word))).count()
}
