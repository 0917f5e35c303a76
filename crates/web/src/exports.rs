//! What JavaScript can call. Both buffers stay owned by Rust, so no pointer is ever followed here.

#![expect(
    unsafe_code,
    reason = "`no_mangle` is sound: the prefix keeps these names apart from every other symbol"
)]

use std::cell::RefCell;

use crate::protocol::Handler;

thread_local! {
    static HANDLER: RefCell<Handler> = RefCell::default();
    /// A request, and then its answer.
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes the message `length` bytes long, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn gridcade_message(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(length, 0);
        message.as_mut_ptr()
    })
}

/// Keeps the message as it is, as the file that the next request speaks of.
#[unsafe(no_mangle)]
extern "C" fn gridcade_attach() {
    HANDLER.with_borrow_mut(|handler| handler.attachment = MESSAGE.take());
}

/// Replaces the message with its answer, and gives the answer's length.
#[unsafe(no_mangle)]
extern "C" fn gridcade_answer() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        *message = HANDLER.with_borrow_mut(|handler| handler.answer(message));
        message.len()
    })
}

/// The address of the latest frame's pictures, one after the other, as RGBA.
#[unsafe(no_mangle)]
extern "C" fn gridcade_pixels() -> *const u8 {
    HANDLER.with_borrow(|handler| handler.pixels().as_ptr())
}
