//! Lets a long job give way to its host, which can also cancel it.

use crate::Result;
use std::pin::Pin;

/// A wait, which ends in an error if the job is no longer wanted.
pub type Pause = Pin<Box<dyn Future<Output = Result<()>>>>;

/// Asked every few milliseconds of work whether to pause. By default, it never does.
#[derive(Default)]
pub struct Pacer(Option<Box<dyn Fn() -> Option<Pause>>>);

impl Pacer {
    pub fn new(ask: impl Fn() -> Option<Pause> + 'static) -> Self {
        Self(Some(Box::new(ask)))
    }

    pub(super) async fn pause(&self) -> Result<()> {
        match self.0.as_ref().and_then(|ask| ask()) {
            Some(pause) => pause.await,
            None => Ok(()),
        }
    }
}
