//! The bootloader's protocol for "Flash my board". `page/flash/transfer.ts` is the other side.

use gridcade_stk500::{Action, Error, Progress, Transfer};
use serde::Serialize;

/// What the page is to do with the port.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[serde(rename_all_fields = "camelCase")]
pub(crate) enum UploadStep {
    Done,
    Baud {
        baud: u32,
    },
    Lines {
        asserted: bool,
    },
    Exchange {
        request: Vec<u8>,
        reply_bytes: usize,
        timeout_ms: u64,
        stage: &'static str,
        percent: usize,
        /// What to say if the port goes away.
        if_lost: String,
    },
}

/// `reply` is what the last step read.
pub(super) fn step(transfer: &mut Transfer, reply: &[u8]) -> Result<UploadStep, Error> {
    let action = transfer.advance(reply)?;
    let Progress { stage, percent } = transfer.progress();
    Ok(match action {
        None => UploadStep::Done,
        Some(Action::SetBaud(baud)) => UploadStep::Baud { baud },
        Some(Action::SetModemLines(asserted)) => UploadStep::Lines { asserted },
        Some(Action::Exchange {
            request,
            reply_bytes,
            timeout_ms,
        }) => UploadStep::Exchange {
            request,
            reply_bytes,
            timeout_ms: timeout_ms.into(),
            stage,
            percent: percent.into(),
            if_lost: transfer.broken_off().to_string(),
        },
    })
}
