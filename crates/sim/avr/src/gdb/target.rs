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
use crate::cpu::Cpu;

/// Where gdb puts RAM, in one address space with the flash.
const RAM: u32 = 0x80_0000;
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

/// The CPU is here only while gdb has it stopped. Otherwise this holds a spare.
pub(super) struct Debuggee {
    pub cpu: Box<Cpu>,
    breakpoints: Vec<u32>,
    /// Each with what it held when it was last looked at.
    watches: Vec<(u32, Vec<u8>)>,
    is_stepping: bool,
}

impl Debuggee {
    pub(super) fn new() -> Self {
        Self {
            cpu: Cpu::new(0, 0..1),
            breakpoints: Vec::new(),
            watches: Vec::new(),
            is_stepping: false,
        }
    }

    pub(super) fn reason_to_stop(&mut self, cpu: &Cpu) -> Option<Stop> {
        for (addr, held) in &mut self.watches {
            let now = &memory_from(cpu, *addr)?[..held.len()];
            if now != &held[..] {
                held.copy_from_slice(now);
                let (kind, addr) = (WatchKind::Write, *addr);
                return Some(Stop::Watch {
                    tid: (),
                    kind,
                    addr,
                });
            }
        }
        if std::mem::take(&mut self.is_stepping) {
            return Some(Stop::DoneStep);
        }
        let is_at_breakpoint = self.breakpoints.contains(&(2 * u32::from(cpu.pc)));
        is_at_breakpoint.then_some(Stop::SwBreak(()))
    }
}

/// The memory from an address on, if the chip has any there.
fn memory_from(cpu: &Cpu, address: u32) -> Option<&[u8]> {
    match address.checked_sub(RAM) {
        Some(offset) => cpu.data().get(offset as usize..),
        None => cpu.flash().get(address as usize..),
    }
}

impl Target for Debuggee {
    type Arch = Avr;
    type Error = Infallible;

    fn base_ops(&mut self) -> BaseOps<'_, Avr, Infallible> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadBase for Debuggee {
    fn read_registers(&mut self, file: &mut RegisterFile) -> TargetResult<(), Self> {
        file.general.copy_from_slice(self.cpu.registers());
        file.rest[0] = self.cpu.status();
        file.rest[1..3].copy_from_slice(&self.cpu.sp.to_le_bytes());
        file.rest[3..].copy_from_slice(&(2 * u32::from(self.cpu.pc)).to_le_bytes());
        Ok(())
    }

    fn write_registers(&mut self, file: &RegisterFile) -> TargetResult<(), Self> {
        self.cpu.registers().copy_from_slice(&file.general);
        self.cpu.set_status(file.rest[0]);
        self.cpu.sp = u16::from_le_bytes([file.rest[1], file.rest[2]]);
        self.cpu.pc = (file.pc() / 2) as u16;
        Ok(())
    }

    fn read_addrs(&mut self, address: u32, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        let memory = memory_from(&self.cpu, address).ok_or(TargetError::NonFatal)?;
        Ok(bytes
            .iter_mut()
            .zip(memory)
            .map(|(to, from)| *to = *from)
            .count())
    }

    fn write_addrs(&mut self, address: u32, bytes: &[u8]) -> TargetResult<(), Self> {
        let room = memory_from(&self.cpu, address).filter(|memory| memory.len() >= bytes.len());
        room.ok_or(TargetError::NonFatal)?;
        match address.checked_sub(RAM) {
            Some(offset) => {
                self.cpu.data_mut()[offset as usize..][..bytes.len()].copy_from_slice(bytes)
            }
            None => self.cpu.write_flash(address as usize, bytes),
        }
        Ok(())
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadResume for Debuggee {
    fn resume(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.is_stepping = false;
        Ok(())
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Debuggee {
    fn step(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.is_stepping = true;
        Ok(())
    }
}

impl Breakpoints for Debuggee {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_watchpoint(&mut self) -> Option<HwWatchpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Debuggee {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.breakpoints.push(address);
        Ok(true)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.breakpoints.retain(|&other| other != address);
        Ok(true)
    }
}

impl HwWatchpoint for Debuggee {
    fn add_hw_watchpoint(
        &mut self,
        address: u32,
        length: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        let held = memory_from(&self.cpu, address)
            .and_then(|memory| Some(memory.get(..length as usize)?.to_vec()));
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
