//! The binding to simavr. All of this crate's `unsafe` is here.

#![allow(unsafe_code)]

mod stack;
mod takeover;

use std::{
    ffi::{CString, c_void},
    ptr::{self, NonNull},
    sync::Once,
};

use simavr_ffi as ffi;
pub(crate) use takeover::Vector;

use crate::gdb::Debugger;

/// What the simulated chip tells the outside, while it runs.
pub(crate) trait Listener {
    /// The program is about to write a watched register. simavr handles the write next.
    fn before_write(&mut self, core: Core, address: u16, value: u8);
    fn after_write(&mut self, core: Core, address: u16, value: u8);
    /// The program reads a watched register. Gives what it sees, which the register then holds.
    fn read(&mut self, core: Core, address: u16) -> u8;
    /// A watched signal was raised.
    fn signal(&mut self, core: Core, signal: Signal, value: u32);
    /// The program has just executed `sleep`. Gives whether that stops the clock, and so the run.
    fn fall_asleep(&mut self, _core: Core) -> bool {
        false
    }
    fn slept(&mut self, core: Core, cycles: u64);
    /// The CPU enters the handler of this vector, or returns from one.
    fn interrupt(&mut self, _core: Core, _entered: Option<u8>) {}
    /// The cycle that was given to [`Core::set_alarm`] has come.
    fn alarm(&mut self, _core: Core) {}
}

/// One of simavr's IRQ lines: a peripheral's four-letter code and a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Signal(pub [u8; 4], pub u32);

/// A handle on a simulated chip, valid while its [`Simulator`] lives. None is kept longer.
#[derive(Clone, Copy)]
pub(crate) struct Core(NonNull<ffi::avr_t>);

impl Core {
    fn with<R>(self, task: impl FnOnce(&mut ffi::avr_t) -> R) -> R {
        // SAFETY: the chip is alive, and no task calls into simavr or keeps the reference.
        task(unsafe { &mut *self.0.as_ptr() })
    }

    /// The registers and RAM.
    pub(crate) fn memory<R>(self, task: impl FnOnce(&mut [u8]) -> R) -> R {
        let (data, last) = self.with(|avr| (avr.data, avr.ramend));
        // SAFETY: simavr allocates `ramend + 1` bytes, and does not run during the task.
        task(unsafe { std::slice::from_raw_parts_mut(data, usize::from(last) + 1) })
    }

    pub(crate) fn flash<R>(self, task: impl FnOnce(&mut [u8]) -> R) -> R {
        let (flash, last) = self.with(|avr| (avr.flash, avr.flashend));
        // SAFETY: simavr allocates more than `flashend + 1` bytes, and does not run during the task.
        task(unsafe { std::slice::from_raw_parts_mut(flash, last as usize + 1) })
    }

    pub(crate) fn get(self, address: u16) -> u8 {
        self.memory(|memory| memory[usize::from(address)])
    }

    pub(crate) fn set(self, address: u16, value: u8) {
        self.memory(|memory| memory[usize::from(address)] = value);
    }

    /// Cycles since the last reset.
    pub(crate) fn cycle(self) -> u64 {
        self.with(|avr| avr.cycle)
    }

    /// The cycle at which a peripheral next does something by itself.
    pub(crate) fn next_event(self) -> Option<u64> {
        // SAFETY: this is null or the head of a list that lies inside the chip.
        unsafe { self.with(|avr| avr.cycle_timers.timer).as_ref() }.map(|timer| timer.when)
    }

    /// Lets cycles pass in which the CPU does nothing.
    pub(crate) fn stall(self, cycles: u64) {
        self.with(|avr| avr.cycle += cycles);
    }

    /// Writes a register that is not watched, as the program would.
    pub(crate) fn write(self, address: u16, value: u8) {
        let handler = self.with(|avr| avr.io[usize::from(address - 32)].w);
        let write = handler.c.expect("a peripheral handles the register");
        // SAFETY: this is simavr's own handler for the register, with its own parameter.
        unsafe { write(self.0.as_ptr(), address, value, handler.param) };
    }

    pub(crate) fn program_counter(self) -> u32 {
        self.with(|avr| avr.pc)
    }

    pub(crate) fn jump(self, address: u32) {
        self.with(|avr| {
            (avr.pc, avr.state) = (address.min(avr.flashend) & !1, ffi::cpu_Running as _)
        });
    }

    /// The instruction word at a flash address.
    pub(crate) fn opcode(self, address: u32) -> u16 {
        let word = self.flash(|flash| flash.get(address as usize..)?.first_chunk().copied());
        word.map_or(0, u16::from_le_bytes)
    }

    /// SREG, which simavr keeps as a byte for each bit.
    pub(crate) fn status(self) -> u8 {
        let bits = self.with(|avr| avr.sreg).into_iter().zip(0..);
        bits.map(|(flag, bit)| u8::from(flag != 0) << bit).sum()
    }

    pub(crate) fn set_status(self, status: u8) {
        self.with(|avr| avr.sreg = std::array::from_fn(|bit| status >> bit & 1));
    }

    /// It went to sleep with interrupts off, which is how many a small program ends.
    pub(crate) fn has_ended(self) -> bool {
        self.with(|avr| avr.state == ffi::cpu_Done as i32)
    }

    pub(crate) fn is_asleep(self) -> bool {
        self.with(|avr| avr.state == ffi::cpu_Sleeping as i32)
    }

    pub(crate) fn has_stopped(self) -> bool {
        !self.is_asleep() && self.with(|avr| avr.state != ffi::cpu_Running as i32)
    }

    /// simavr keeps twice the ADC's divider in a byte, where 256 is 0, and would end a conversion
    /// as soon as it has sampled. Called at the sample, this gives it its other eleven clocks.
    pub(crate) fn slow_conversion(self) {
        let mut module = self.with(|avr| avr.io_port);
        // SAFETY: the list of modules lives as long as the chip, each has a C string for its kind,
        // and the one of kind "adc" is the first field of an `avr_adc_t`.
        unsafe {
            while !module.is_null() && std::ffi::CStr::from_ptr((*module).kind) != c"adc" {
                module = (*module).next;
            }
            if let Some(adc) = module.cast::<ffi::avr_adc_t>().as_mut() {
                adc.current_prescale = 1 << (self.get(adc.adps[0].reg() as u16) & 7).max(1);
            }
        }
    }

    fn line(self, Signal(code, number): Signal) -> Option<NonNull<ffi::avr_irq_t>> {
        // SAFETY: this only looks the line up, and gives null if the chip has none.
        NonNull::new(unsafe {
            ffi::avr_io_getirq(self.0.as_ptr(), u32::from_be_bytes(code), number as _)
        })
    }

    pub(crate) fn raise(self, signal: Signal, value: u32) {
        if let Some(line) = self.line(signal) {
            // SAFETY: the line belongs to a live chip. No line that is raised is also watched, so
            // the listener is not entered twice.
            unsafe { ffi::avr_raise_irq(line.as_ptr(), value) };
        }
    }
}

/// What simavr's callbacks share.
#[derive(Default)]
struct Shared {
    /// It is set only for the length of a `run`.
    listener: Option<NonNull<dyn Listener>>,
    /// No interrupt has come since the last `sleep`.
    is_asleep: bool,
    /// That `sleep` has stopped the clock, and `run` has not yet noticed.
    stops_clock: bool,
}

/// A register's own handler, which ours stands in front of.
struct WriteHook {
    handler: ffi::avr_io_write_t,
    parameter: *mut c_void,
}

/// A simulated chip at 16 MHz.
pub(crate) struct Simulator {
    pub(crate) core: Core,
    shared: NonNull<Shared>,
    /// What the callbacks' parameters point at.
    parameters: Vec<std::rc::Rc<dyn std::any::Any>>,
    stack: Option<std::rc::Rc<stack::Guard>>,
    pub(crate) debugger: Option<Debugger>,
}

impl Simulator {
    pub(crate) fn new(name: &str) -> Self {
        static QUIET: Once = Once::new();
        // SAFETY: the logger does nothing, and `Once` keeps this from racing.
        QUIET.call_once(|| unsafe { ffi::avr_global_logger_set(Some(ignore_message)) });
        let name = CString::new(name).expect("a chip's name has no NUL");
        // SAFETY: the name is a C string, and the chip is initialised before any other use.
        let core = unsafe {
            let avr = NonNull::new(ffi::avr_make_mcu_by_name(name.as_ptr()))
                .expect("simavr has both chips");
            assert_eq!(ffi::avr_init(avr.as_ptr()), 0, "simavr could not start");
            // Without this, the UART prints to our standard output and sleeps in real time.
            ffi::avr_ioctl(
                avr.as_ptr(),
                u32::from_be_bytes(*b"uas0"),
                ptr::from_mut(&mut 0u32).cast(),
            );
            adopt_watchdog_lines(avr.as_ptr());
            widen_flash(avr.as_ptr());
            ignore_reserved_flags(avr.as_ptr());
            let bad_opcode = (*avr.as_ptr()).irq.add(ffi::AVR_CORE_BAD_OPCODE as usize);
            ffi::avr_irq_register_notify(bad_opcode, Some(on_bad_opcode), avr.as_ptr().cast());
            for vector in (*avr.as_ptr())
                .interrupts
                .vector
                .into_iter()
                .filter(|vector| !vector.is_null())
            {
                let running = &raw mut (*vector).irq[ffi::AVR_INT_IRQ_RUNNING as usize];
                ffi::avr_irq_register_notify(running, Some(on_interrupt), avr.as_ptr().cast());
            }
            Core(avr)
        };
        let shared = NonNull::from(Box::leak(Box::<Shared>::default()));
        core.with(|avr| {
            avr.frequency = 16_000_000;
            // With this reference, a reading equals the millivolts that the bench supplies.
            (avr.vcc, avr.avcc) = (1023, 1023);
            // The circuit decides the level of every input.
            avr.options.set_no_pullups(1);
            avr.custom.data = shared.as_ptr().cast();
            avr.sleep = Some(on_sleep);
        });
        Self {
            core,
            shared,
            parameters: Vec::new(),
            stack: None,
            debugger: None,
        }
    }

    pub(crate) fn reset(&mut self) {
        // SAFETY: the chip is alive and not running.
        unsafe {
            ffi::avr_reset(self.core.0.as_ptr());
            self.shared.write(Shared::default());
            // Or simavr would poll a low INT pin at every cycle, even with the interrupt off.
            (0..3)
                .for_each(|pin| ffi::avr_extint_set_strict_lvl_trig(self.core.0.as_ptr(), pin, 0));
        }
        // The reset sets the stack pointer a half at a time, which the guard may take for an overflow.
        self.stack.iter().for_each(|guard| guard.overflow.set(None));
        self.core.with(|avr| avr.state = ffi::cpu_Running as _);
        // Instructions run in batches, which end at any timer or interrupt.
        self.core.with(|avr| avr.run_cycle_limit = 1000);
    }

    fn keep<T: 'static>(&mut self, parameter: T) -> *mut c_void {
        let parameter = std::rc::Rc::new(parameter);
        let pointer = std::rc::Rc::as_ptr(&parameter).cast_mut().cast();
        self.parameters.push(parameter);
        pointer
    }

    pub(crate) fn watch_writes(&mut self, address: u16) {
        let index = usize::from(address - 32);
        let hook = self.core.with(|avr| WriteHook {
            handler: avr.io[index].w.c,
            parameter: avr.io[index].w.param,
        });
        let hook = self.keep(hook);
        self.core.with(|avr| {
            avr.io[index].w.c = Some(on_write);
            avr.io[index].w.param = hook;
        });
    }

    pub(crate) fn watch_reads(&mut self, address: u16) {
        self.core
            .with(|avr| avr.io[usize::from(address - 32)].r.c = Some(on_read));
    }

    pub(crate) fn watch_signal(&mut self, signal: Signal) {
        let line = self.core.line(signal).expect("the chip has the peripheral");
        let parameter = self.keep((self.core, signal));
        // SAFETY: the parameter has the type that `on_signal` reads, and outlives the chip.
        unsafe { ffi::avr_irq_register_notify(line.as_ptr(), Some(on_signal), parameter) };
    }

    /// Runs until `cycle` or a few cycles past it. It ends early if the chip stops, powers down
    /// or resets itself, and then gives the cycle that it had reached.
    pub(crate) fn run(&mut self, cycle: u64, listener: &mut dyn Listener) -> Result<(), u64> {
        let (core, avr) = (self.core, self.core.0.as_ptr());
        let mut reached = core.cycle();
        if reached >= cycle {
            return Ok(());
        }
        // SAFETY: the listener's lifetime is erased only until it is taken out again below, and
        // nothing else uses the listener meanwhile.
        unsafe {
            (*self.shared.as_ptr()).listener = Some(std::mem::transmute::<
                &mut dyn Listener,
                NonNull<dyn Listener>,
            >(listener));
            ffi::avr_cycle_timer_register(avr, cycle - reached, Some(on_deadline), ptr::null_mut());
            while reached < cycle && !core.has_stopped() {
                if let Some(debugger) = &mut self.debugger {
                    debugger.attend();
                    core.with(|avr| avr.run_cycle_count = 1);
                }
                ffi::avr_run(avr);
                if core.cycle() < reached {
                    break;
                }
                reached = core.cycle();
                if std::mem::take(&mut (*self.shared.as_ptr()).stops_clock) {
                    break;
                }
            }
            ffi::avr_cycle_timer_cancel(avr, Some(on_deadline), ptr::null_mut());
            (*self.shared.as_ptr()).listener = None;
        }
        if let Some(debugger) = self.debugger.as_mut().filter(|_| core.has_stopped()) {
            debugger.report_crash();
        }
        if reached >= cycle && !core.has_stopped() {
            Ok(())
        } else {
            Err(reached)
        }
    }
}

impl Drop for Simulator {
    fn drop(&mut self) {
        unsafe extern "C" {
            fn free(pointer: *mut c_void);
        }
        self.debugger = None;
        // SAFETY: simavr allocated the chip with `malloc`, `shared` is a leaked box, and neither
        // is used again.
        unsafe {
            ffi::avr_terminate(self.core.0.as_ptr());
            free(self.core.0.as_ptr().cast());
            drop(Box::from_raw(self.shared.as_ptr()));
        }
    }
}

/// The ATmega16's watchdog has no interrupt, so simavr gives its lines no pool, and then follows
/// that null pointer at the second reset.
///
/// # Safety
/// `avr` must be an initialised chip.
unsafe fn adopt_watchdog_lines(avr: *mut ffi::avr_t) {
    // SAFETY: peripherals form a null-ended list, and each begins with the header that is linked.
    unsafe {
        let mut peripheral = (*avr).io_port;
        while !peripheral.is_null() {
            if std::ffi::CStr::from_ptr((*peripheral).kind) == c"watchdog" {
                for line in &mut (*peripheral.cast::<ffi::avr_watchdog_t>()).watchdog.irq {
                    line.pool = &raw mut (*avr).irq_pool;
                }
            }
            peripheral = (*peripheral).next;
        }
    }
}

/// simavr lets `lpm` and `spm` use any 16-bit address unchecked, so all of them get memory.
///
/// # Safety
/// `avr` must be an initialised chip that has not run.
unsafe fn widen_flash(avr: *mut ffi::avr_t) {
    const REACH: usize = 1 << 16;
    unsafe extern "C" {
        fn realloc(pointer: *mut c_void, size: usize) -> *mut c_void;
    }
    // SAFETY: the flash came from `malloc`, nothing else points into it, and it is under `REACH`.
    unsafe {
        let flash = realloc((*avr).flash.cast(), REACH).cast::<u8>();
        assert!(!flash.is_null(), "out of memory");
        flash.write_bytes(0xFF, REACH);
        (*avr).flash = flash;
    }
}

/// simavr calls a null pointer when `sbi` or `cbi` names a reserved bit of the ATmega328P's PCIFR.
///
/// # Safety
/// `avr` must be an initialised chip.
unsafe fn ignore_reserved_flags(avr: *mut ffi::avr_t) {
    const PCIFR: usize = 0x1B;
    unsafe extern "C" fn ignore(_: *mut ffi::avr_t, _: u8, _: u8, _: *mut c_void) -> i32 {
        1
    }
    // SAFETY: this register's parameter is null, or a table with a handler for each bit.
    let table = unsafe {
        (*avr).bit_io[PCIFR]
            .param
            .cast::<[ffi::bit_cb; 8]>()
            .as_mut()
    };
    for bit in table.into_iter().flatten() {
        bit.c.get_or_insert(ignore);
    }
}

/// Calls the listener, if the chip is running.
///
/// # Safety
/// `avr` must be the chip of a live [`Simulator`], and the listener must not be in use.
unsafe fn tell<R: Default>(
    avr: *mut ffi::avr_t,
    call: impl FnOnce(&mut dyn Listener, Core) -> R,
) -> R {
    // SAFETY: `custom.data` is the simulator's `Shared`, whose listener is valid while it is there.
    unsafe {
        let listener = (*(*avr).custom.data.cast::<Shared>()).listener;
        listener.map_or_else(R::default, |mut listener| {
            call(listener.as_mut(), Core(NonNull::new_unchecked(avr)))
        })
    }
}

unsafe extern "C" fn on_write(avr: *mut ffi::avr_t, address: u16, value: u8, hook: *mut c_void) {
    // SAFETY: `watch_writes` registered this with a `WriteHook`. simavr's own handler may raise a
    // watched signal, so it runs between our two calls and not inside one.
    unsafe {
        let hook = &*hook.cast::<WriteHook>();
        tell(avr, |listener, core| {
            listener.before_write(core, address, value)
        });
        match hook.handler {
            Some(handler) => handler(avr, address, value, hook.parameter),
            None => (*avr).data.add(address.into()).write(value),
        }
        tell(avr, |listener, core| {
            listener.after_write(core, address, value)
        });
    }
}

unsafe extern "C" fn on_read(avr: *mut ffi::avr_t, address: u16, _: *mut c_void) -> u8 {
    // SAFETY: simavr calls this from an instruction of the chip that it was registered on.
    unsafe { tell(avr, |listener, core| listener.read(core, address)) }
}

unsafe extern "C" fn on_signal(_: *mut ffi::avr_irq_t, value: u32, parameter: *mut c_void) {
    // SAFETY: `watch_signal` registered this with a core and a signal.
    unsafe {
        let (core, signal) = *parameter.cast::<(Core, Signal)>();
        tell(core.0.as_ptr(), |listener, core| {
            listener.signal(core, signal, value)
        });
    }
}

/// simavr would step over it.
unsafe extern "C" fn on_bad_opcode(_: *mut ffi::avr_irq_t, _: u32, avr: *mut c_void) {
    // SAFETY: `Simulator::new` registered this with the chip that is running.
    let core = Core(unsafe { NonNull::new_unchecked(avr.cast()) });
    core.with(|avr| avr.state = ffi::cpu_Crashed as _);
    // simavr goes on with an `elpm` all the same, taking r0 as the top of its address.
    core.set(0, 0);
}

unsafe extern "C" fn on_sleep(avr: *mut ffi::avr_t, cycles: u64) {
    // SAFETY: simavr calls this between instructions of the chip that it was registered on.
    unsafe {
        let shared = (*avr).custom.data.cast::<Shared>();
        if std::mem::replace(&mut (*shared).is_asleep, true) {
            return tell(avr, |listener, core| listener.slept(core, cycles + 1));
        }
        (*shared).stops_clock = tell(avr, |listener, core| {
            listener.slept(core, 1);
            listener.fall_asleep(core)
        });
        (*shared).is_asleep = (*avr).state == ffi::cpu_Sleeping as i32;
        // simavr is about to skip to its next timer, but falling asleep may have set a sooner one.
        (*avr).cycle = (*avr).cycle.wrapping_sub(cycles);
    }
}

/// simavr enters a handler in no time. The chip takes four cycles, and four more to wake up.
unsafe extern "C" fn on_interrupt(line: *mut ffi::avr_irq_t, is_entry: u32, avr: *mut c_void) {
    // SAFETY: `Simulator::new` registered this with the chip, whose `custom.data` is its `Shared`.
    unsafe {
        let avr = avr.cast::<ffi::avr_t>();
        if is_entry != 0 {
            let was_asleep = std::mem::take(&mut (*(*avr).custom.data.cast::<Shared>()).is_asleep);
            (*avr).cycle += if was_asleep { 8 } else { 4 };
        }
        // A vector's lines are numbered from 256 times its own number.
        let entered = (is_entry != 0).then_some(((*line).irq / 256) as u8);
        tell(avr, |listener, core| listener.interrupt(core, entered));
    }
}

/// A sleeping chip skips to its next timer, so this one keeps the skip short at the deadline.
unsafe extern "C" fn on_deadline(_: *mut ffi::avr_t, when: u64, _: *mut c_void) -> u64 {
    when + 2
}

/// The last parameter is a `va_list`, whose type differs from one platform to the next.
unsafe extern "C" fn ignore_message<Arguments>(
    _: *mut ffi::avr_t,
    _: i32,
    _: *const std::ffi::c_char,
    _: Arguments,
) {
}
