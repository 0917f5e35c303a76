//! The bootloader's protocol for "Flash my board". `page/flash/transfer.ts` is the other side.

#![expect(
    unsafe_code,
    reason = "`no_mangle` is sound: the prefix keeps these names apart from every other symbol"
)]

use std::cell::RefCell;

use gridcade_formats::hex;
use gridcade_stk500::{Action, Board, Progress, Transfer};
use serde_json::{Value, json};

thread_local! {
    static TRANSFER: RefCell<Option<Transfer>> = RefCell::default();
    /// What the page hands in, and then the answer as JSON.
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes the message `length` bytes long, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn gridcade_flash_message(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(length, 0);
        message.as_mut_ptr()
    })
}

/// Replaces the message with the next step, and gives that one's length. The first message is the
/// HEX file, and each later one what the last step read.
#[unsafe(no_mangle)]
extern "C" fn gridcade_flash_step() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        let step = TRANSFER.with_borrow_mut(|transfer| step(transfer, message));
        let step = step.unwrap_or_else(|reason| json!({ "kind": "failed", "reason": reason }));
        *message = serde_json::to_vec(&step).unwrap_or_default();
        message.len()
    })
}

fn step(transfer: &mut Option<Transfer>, message: &[u8]) -> Result<Value, String> {
    let (transfer, reply) = match transfer {
        Some(transfer) => (transfer, message),
        None => (transfer.insert(start(message)?), &[][..]),
    };
    let action = transfer.advance(reply).map_err(|error| error.to_string())?;
    let Progress { stage, percent } = transfer.progress();
    Ok(match action {
        None => json!({ "kind": "done" }),
        Some(Action::SetBaud(baud)) => json!({ "kind": "baud", "baud": baud }),
        Some(Action::SetModemLines(asserted)) => json!({ "kind": "lines", "asserted": asserted }),
        Some(Action::Exchange {
            request,
            reply_bytes,
            timeout_ms,
        }) => json!({
            "kind": "exchange", "request": request, "replyBytes": reply_bytes,
            "timeoutMs": timeout_ms, "stage": stage, "percent": percent,
            "ifLost": transfer.broken_off().to_string(),
        }),
    })
}

fn start(file: &[u8]) -> Result<Transfer, String> {
    let segments = hex::read(file, Board::Uno.program_bytes()).unwrap_or_default();
    let [hex::Segment { address: 0, bytes }] = &segments[..] else {
        return Err("the firmware arrived damaged; reload the page, and try again".into());
    };
    Transfer::new(bytes, None).map_err(|error| error.to_string())
}
