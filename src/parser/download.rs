//! A weights file as it arrives, and the proof that it is whole.

use super::manifest::WeightsFile;
use crate::{ErrorCode, Result};
use sha2::{Digest, Sha256};

pub struct Download {
    expected: WeightsFile,
    bytes: Vec<u8>,
    length: usize,
    hash: Sha256,
}

impl Download {
    pub fn new(expected: &WeightsFile) -> Self {
        Self { expected: expected.clone(), bytes: Vec::with_capacity(expected.bytes), length: 0, hash: Sha256::new() }
    }

    pub fn push(&mut self, piece: &[u8]) {
        self.length = self.length.saturating_add(piece.len());
        if self.length <= self.expected.bytes {
            self.hash.update(piece);
            self.bytes.extend_from_slice(piece);
        }
    }

    pub(super) fn finish(self) -> Result<Vec<u8>> {
        let damaged = |why: String| Err(ErrorCode::InvalidModel.because(format!("the weights are damaged: {why}")));
        if self.length != self.expected.bytes {
            return damaged(format!("there are {} bytes, but the manifest says {}", self.length, self.expected.bytes));
        }
        let digest: String = self.hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        if digest != self.expected.sha256 {
            return damaged("their SHA-256 checksum is not the manifest's".into());
        }
        Ok(self.bytes)
    }
}
