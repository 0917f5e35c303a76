//! Standing in for simavr's peripherals: their registers, their interrupts and their timing.

use std::{ffi::c_void, ptr};

use super::{Core, Simulator, ffi, tell};

const QUEUE_LENGTH: u16 = 64;

/// One of a chip's interrupts. It is valid while its [`Simulator`] lives.
#[derive(Clone, Copy)]
pub(crate) struct Vector(*mut ffi::avr_int_vector_t);

impl Simulator {
    /// From now on a write only reaches [`after_write`](super::Listener::after_write), which has
    /// to store it. Where ones are `strobes`, `sbi` writes its bit alone and `cbi` nothing.
    pub(crate) fn take_register(&mut self, address: u16, strobes: bool) {
        let index = usize::from(address - 32);
        self.core.with(|avr| {
            avr.io[index].w.c = Some(on_write);
            avr.io[index].r.c = None;
            if let Some(bits) = avr.bit_io.get_mut(index) {
                bits.c = strobes.then_some(on_bit_write);
                bits.param = ptr::without_provenance_mut(address.into());
            }
        });
    }

    /// From now on simavr leaves this interrupt's flag alone.
    pub(crate) fn take_vector(&mut self, number: u8) -> Vector {
        let all = self.core.with(|avr| avr.interrupts.vector).into_iter();
        // SAFETY: each entry is null or points into the chip, which is not running.
        let mut all = all.filter_map(|vector| unsafe { vector.as_mut() });
        let vector = all.find(|vector| vector.vector == number);
        let vector = vector.expect("simavr has every vector of the chip");
        vector.raised.set_reg(0);
        Vector(vector)
    }
}

impl Core {
    /// Has the CPU take an interrupt when it next can.
    pub(crate) fn request(self, vector: Vector) {
        // SAFETY: the vector is this chip's. It only raises lines that nobody watches.
        unsafe { ffi::avr_raise_interrupt(self.0.as_ptr(), vector.0) };
    }

    /// simavr would leave the request in its queue, which overflows while interrupts are off.
    pub(crate) fn withdraw(self, vector: Vector) {
        // SAFETY: the vector is this chip's, and nothing else refers to it just now.
        unsafe { (*vector.0).set_pending(0) };
        self.with(|avr| {
            let queue = &mut avr.interrupts.pending;
            let (mut from, end) = (queue.read, std::mem::replace(&mut queue.write, queue.read));
            while from != end {
                let waiting = queue.buffer[usize::from(from)];
                if waiting != vector.0 {
                    queue.buffer[usize::from(queue.write)] = waiting;
                    queue.write = (queue.write + 1) % QUEUE_LENGTH;
                }
                from = (from + 1) % QUEUE_LENGTH;
            }
            if queue.read == queue.write {
                avr.interrupt_state = avr.interrupt_state.min(0);
            }
        });
    }

    /// Has the listener's [`alarm`](super::Listener::alarm) called at `cycle`, and not before.
    pub(crate) fn set_alarm(self, cycle: u64) {
        let delay = cycle.saturating_sub(self.cycle()).clamp(1, u32::MAX.into());
        // SAFETY: the chip is alive, and the callback takes no parameter.
        unsafe {
            ffi::avr_cycle_timer_register(self.0.as_ptr(), delay, Some(on_alarm), ptr::null_mut())
        };
    }
}

unsafe extern "C" fn on_write(avr: *mut ffi::avr_t, address: u16, value: u8, _: *mut c_void) {
    // SAFETY: simavr calls this from an instruction of the chip that it was registered on.
    unsafe {
        tell(avr, |listener, core| {
            listener.after_write(core, address, value)
        })
    }
}

unsafe extern "C" fn on_bit_write(
    avr: *mut ffi::avr_t,
    bit: u8,
    value: u8,
    address: *mut c_void,
) -> i32 {
    // SAFETY: as for `on_write`. The parameter is only a number.
    unsafe { on_write(avr, address.addr() as u16, value << bit, address) };
    1
}

unsafe extern "C" fn on_alarm(avr: *mut ffi::avr_t, _: u64, _: *mut c_void) -> u64 {
    // SAFETY: simavr calls this between instructions of the chip that it was registered on.
    unsafe { tell(avr, |listener, core| listener.alarm(core)) };
    0
}
