//! A stub for `avr-gdb`. While the debugger has the chip stopped, the bench's time stands still.

mod target;

use std::net::TcpStream;

use gdbstub::{
    common::Signal,
    conn::ConnectionExt,
    stub::{GdbStub, SingleThreadStopReason, state_machine::GdbStubStateMachine},
};

use crate::simulator::Core;
use target::Chip;

/// How many instructions run between two looks for the user's Ctrl-C.
const LOOK_EVERY: u32 = 1 << 14;

type Session = GdbStubStateMachine<'static, Chip, TcpStream>;
type Stop = SingleThreadStopReason<u32>;

pub(crate) struct Debugger {
    /// It ends when gdb leaves or the connection fails, and the program then runs on alone.
    session: Option<Session>,
    chip: Chip,
    instructions: u32,
}

impl Debugger {
    pub(crate) fn new(core: Core, connection: TcpStream) -> Self {
        let mut chip = Chip::new(core);
        Self {
            session: GdbStub::new(connection).run_state_machine(&mut chip).ok(),
            chip,
            instructions: 0,
        }
    }

    /// Called before each instruction. Returns once gdb lets it run.
    pub(crate) fn attend(&mut self) {
        self.instructions = self.instructions.wrapping_add(1);
        let stop = self.chip.reason_to_stop();
        let is_idle = matches!(self.session, Some(Session::Idle(_)));
        if is_idle || stop.is_some() || self.instructions.is_multiple_of(LOOK_EVERY) {
            self.serve(stop);
        }
    }

    pub(crate) fn report_crash(&mut self) {
        self.serve(Some(Stop::Signal(Signal::SIGSEGV)));
    }

    fn serve(&mut self, mut stop: Option<Stop>) {
        while let Some(session) = self.session.take() {
            let chip = &mut self.chip;
            self.session = match session {
                Session::Idle(mut gdb) => {
                    let byte = gdb.borrow_conn().read().ok();
                    byte.and_then(|byte| gdb.incoming_data(chip, byte).ok())
                }
                Session::Running(gdb) if let Some(stop) = stop.take() => {
                    gdb.report_stop(chip, stop).ok()
                }
                Session::Running(mut gdb) => match gdb.borrow_conn().peek() {
                    Ok(None) => return self.session = Some(gdb.into()),
                    _ => {
                        let byte = gdb.borrow_conn().read().ok();
                        byte.and_then(|byte| gdb.incoming_data(chip, byte).ok())
                    }
                },
                Session::CtrlCInterrupt(gdb) => gdb
                    .interrupt_handled(chip, Some(Stop::Signal(Signal::SIGINT)))
                    .ok(),
                Session::Disconnected(_) => None,
            };
        }
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        if let Some(Session::Running(gdb)) = self.session.take() {
            // The run is over, whether or not gdb is still there to hear of it.
            let _ = gdb.report_stop(&mut self.chip, Stop::Exited(0));
        }
    }
}
