//! The chip as gdb sees it.

use std::convert::Infallible;

use gdbstub::{
    arch::{Arch, Registers},
    common::Signal,
    target::{
        Target, TargetError, TargetResult,
        ext::{
            base::{BaseOps, singlethread::*},
            breakpoints::*,
        },
    },
};

use super::Stop;
use crate::simulator::Core;

/// Where gdb puts RAM, in one address space with the flash.
const RAM: u32 = 0x80_0000;
const STACK_POINTER: usize = 0x5D;
const LONGEST_WATCH: u32 = 64;

pub(super) enum Avr {}

impl Arch for Avr {
    type Usize = u32;
    type Registers = RegisterFile;
    type BreakpointKind = usize;
    type RegId = ();
}

/// r0 to r31, SREG, two bytes of SP and four of PC.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct RegisterFile {
    general: [u8; 32],
    rest: [u8; 7],
}

impl Registers for RegisterFile {
    type ProgramCounter = u32;

    fn pc(&self) -> u32 {
        let [_, _, _, counter @ ..] = self.rest;
        u32::from_le_bytes(counter)
    }

    fn gdb_serialize(&self, write_byte: impl FnMut(Option<u8>)) {
        self.general
            .into_iter()
            .chain(self.rest)
            .map(Some)
            .for_each(write_byte);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        let (general, rest) = bytes.split_first_chunk().ok_or(())?;
        (self.general, self.rest) = (*general, rest.try_into().map_err(drop)?);
        Ok(())
    }
}

pub(super) struct Chip {
    core: Core,
    breakpoints: Vec<u32>,
    /// Each with what it held when it was last looked at.
    watches: Vec<(u32, Vec<u8>)>,
    is_stepping: bool,
}

impl Chip {
    pub(super) fn new(core: Core) -> Self {
        Self {
            core,
            breakpoints: Vec::new(),
            watches: Vec::new(),
            is_stepping: false,
        }
    }

    pub(super) fn reason_to_stop(&mut self) -> Option<Stop> {
        if self.core.is_asleep() {
            return None;
        }
        for (addr, held) in &mut self.watches {
            let has_changed = with_memory(self.core, *addr, |memory| {
                let now = &memory[..held.len()];
                (now != &held[..]).then(|| held.copy_from_slice(now))
            });
            if has_changed.is_some() {
                return Some(Stop::Watch {
                    tid: (),
                    kind: WatchKind::Write,
                    addr: *addr,
                });
            }
        }
        if std::mem::take(&mut self.is_stepping) {
            return Some(Stop::DoneStep);
        }
        let is_at_breakpoint = self.breakpoints.contains(&self.core.program_counter());
        is_at_breakpoint.then_some(Stop::SwBreak(()))
    }
}

/// Gives `task` the memory from an address on, if the chip has any there.
fn with_memory<R>(
    core: Core,
    address: u32,
    task: impl FnOnce(&mut [u8]) -> Option<R>,
) -> Option<R> {
    match address.checked_sub(RAM) {
        Some(offset) => core.memory(|memory| task(memory.get_mut(offset as usize..)?)),
        None => core.flash(|memory| task(memory.get_mut(address as usize..)?)),
    }
}

impl Target for Chip {
    type Arch = Avr;
    type Error = Infallible;

    fn base_ops(&mut self) -> BaseOps<'_, Avr, Infallible> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadBase for Chip {
    fn read_registers(&mut self, file: &mut RegisterFile) -> TargetResult<(), Self> {
        self.core.memory(|memory| {
            file.general.copy_from_slice(&memory[..32]);
            file.rest[1..3].copy_from_slice(&memory[STACK_POINTER..][..2]);
        });
        file.rest[0] = self.core.status();
        file.rest[3..].copy_from_slice(&self.core.program_counter().to_le_bytes());
        Ok(())
    }

    fn write_registers(&mut self, file: &RegisterFile) -> TargetResult<(), Self> {
        self.core.memory(|memory| {
            memory[..32].copy_from_slice(&file.general);
            memory[STACK_POINTER..][..2].copy_from_slice(&file.rest[1..3]);
        });
        self.core.set_status(file.rest[0]);
        if file.pc() != self.core.program_counter() {
            self.core.jump(file.pc());
        }
        Ok(())
    }

    fn read_addrs(&mut self, address: u32, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        let read = with_memory(self.core, address, |memory| {
            Some(
                bytes
                    .iter_mut()
                    .zip(memory)
                    .map(|(to, from)| *to = *from)
                    .count(),
            )
        });
        read.ok_or(TargetError::NonFatal)
    }

    fn write_addrs(&mut self, address: u32, bytes: &[u8]) -> TargetResult<(), Self> {
        let written = with_memory(self.core, address, |memory| {
            memory
                .get_mut(..bytes.len())
                .map(|memory| memory.copy_from_slice(bytes))
        });
        written.ok_or(TargetError::NonFatal)
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadResume for Chip {
    fn resume(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.is_stepping = false;
        Ok(())
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Chip {
    fn step(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.is_stepping = true;
        Ok(())
    }
}

impl Breakpoints for Chip {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_watchpoint(&mut self) -> Option<HwWatchpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Chip {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.breakpoints.push(address);
        Ok(true)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.breakpoints.retain(|&other| other != address);
        Ok(true)
    }
}

impl HwWatchpoint for Chip {
    fn add_hw_watchpoint(
        &mut self,
        address: u32,
        length: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        let held = with_memory(self.core, address, |memory| {
            Some(memory.get(..length as usize)?.to_vec())
        });
        let held = held.filter(|_| kind == WatchKind::Write && length <= LONGEST_WATCH);
        Ok(held
            .map(|held| self.watches.push((address, held)))
            .is_some())
    }

    fn remove_hw_watchpoint(
        &mut self,
        address: u32,
        _: u32,
        _: WatchKind,
    ) -> TargetResult<bool, Self> {
        self.watches.retain(|&(other, _)| other != address);
        Ok(true)
    }
}
