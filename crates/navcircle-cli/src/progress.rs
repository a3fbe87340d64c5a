//! Progress on standard error, if that is a terminal. It is wiped when it is dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Shows a spinner and the time taken while `work` runs.
pub fn during<T>(task: &str, work: impl FnOnce() -> T) -> T {
    let _spinner = start(ProgressBar::new_spinner(), task, "{spinner} {msg} {elapsed}");
    work()
}

/// A bar for work of so many steps.
pub fn bar(task: &str, steps: usize) -> ProgressBar {
    start(ProgressBar::new(steps as u64), task, "{spinner} {msg} {bar:30} {percent}%, {eta} left")
}

fn start(bar: ProgressBar, task: &str, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates above are valid");
    let bar = bar.with_style(style).with_message(task.to_owned());
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar.with_finish(ProgressFinish::AndClear)
}
