//! Watching the stack pointer, at every push and call.

use std::{cell::Cell, ffi::c_void, ptr::NonNull, rc::Rc};

use super::{Core, Simulator, ffi};

const SPL: u16 = 0x5D;
const SPH: u16 = 0x5E;
/// A call pushes two bytes at once.
const LONGEST_PUSH: u16 = 2;

pub(super) struct Guard {
    variables_end: u16,
    /// The address of the pointer to the end of the heap.
    heap_end: Option<u16>,
    /// The end of the data that the stack has run into.
    pub(super) overflow: Cell<Option<u16>>,
}

impl Simulator {
    pub(crate) fn guard_stack(&mut self, variables_end: u16, heap_end: Option<u16>) {
        let size = self.core.memory(|memory| memory.len());
        let guard = Rc::new(Guard {
            variables_end,
            heap_end: heap_end.filter(|&address| usize::from(address) + 1 < size),
            overflow: Cell::new(None),
        });
        for address in [SPL, SPH] {
            self.core.with(|avr| {
                let handler = &mut avr.io[usize::from(address - 32)].w;
                handler.c = Some(on_stack_pointer);
                handler.param = Rc::as_ptr(&guard).cast_mut().cast();
            });
        }
        self.stack = Some(guard);
    }

    /// Where the data ends that the stack has run into, if that is why the chip has stopped.
    pub(crate) fn stack_overflow(&self) -> Option<u16> {
        self.stack.as_ref()?.overflow.get()
    }
}

impl Guard {
    /// A scheduler keeps its tasks' stacks among the data, so only growing into it counts: by a
    /// push, or by a subtraction that makes room for local variables.
    #[cold]
    fn has_grown_past(core: Core, written: u16, depth: u16) -> bool {
        let at = core.program_counter();
        let is_out = core.opcode(at) & 0xF800 == 0xB800;
        // `sbiw` or `sbci`, or `sbc r29`.
        let subtracts = |opcode: u16| {
            opcode & 0xFF00 == 0x9700 || opcode & 0xF000 == 0x4000 || opcode & 0xFDF0 == 0x09D0
        };
        // A push writes the high half last, and a compiler's prologue the low half.
        match (written, is_out) {
            (SPH, false) => depth <= LONGEST_PUSH,
            (SPL, true) => (1..=6).any(|back| subtracts(core.opcode(at.saturating_sub(2 * back)))),
            _ => false,
        }
    }
}

unsafe extern "C" fn on_stack_pointer(
    avr: *mut ffi::avr_t,
    address: u16,
    value: u8,
    guard: *mut c_void,
) {
    // SAFETY: `guard_stack` registered this on a live chip, with a guard that the simulator keeps.
    let (core, guard) = unsafe { (Core(NonNull::new_unchecked(avr)), &*guard.cast::<Guard>()) };
    let (pointer, heap_end) = core.memory(|memory| {
        // Reading both halves at once, just after writing one, would stall the host at every push.
        let pointer = match address {
            SPL => [value, memory[usize::from(SPH)]],
            _ => [memory[usize::from(SPL)], value],
        };
        memory[usize::from(address)] = value;
        let word =
            |at: u16| u16::from_le_bytes([memory[usize::from(at)], memory[usize::from(at) + 1]]);
        (u16::from_le_bytes(pointer), guard.heap_end.map_or(0, word))
    });
    let floor = guard.variables_end.max(heap_end);
    // The pointer is at the byte below the last one in use.
    if let depth @ 1.. = floor.saturating_sub(pointer.saturating_add(1))
        && Guard::has_grown_past(core, address, depth)
    {
        guard.overflow.set(Some(floor));
        core.with(|avr| avr.state = ffi::cpu_Crashed as _);
    }
}
