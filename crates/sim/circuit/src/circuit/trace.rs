//! The chip's pins as a value change dump.

use std::io::{self, BufWriter, Write};

use crate::Cycles;

pub(crate) struct Trace {
    output: BufWriter<Box<dyn Write>>,
    /// Each pin's number and name.
    pins: Vec<(u8, String)>,
    /// The last time and levels that were written.
    written: Option<(Cycles, u64)>,
    error: Option<io::Error>,
}

impl Trace {
    pub(super) fn new(output: Box<dyn Write>, pins: Vec<(u8, String)>) -> Self {
        Self {
            output: BufWriter::with_capacity(1 << 16, output),
            pins,
            written: None,
            error: None,
        }
    }

    pub(super) fn record(&mut self, now: Cycles, levels: u64) {
        if self.error.is_none() && self.written.is_none_or(|(_, last)| last != levels) {
            self.error = self.write(now, levels).err();
        }
    }

    /// Marks the end, without which a reader would drop the last levels.
    pub(crate) fn finish(mut self, now: Cycles) -> io::Result<()> {
        self.error.take().map_or(Ok(()), Err)?;
        let (last, levels) = self.written.unwrap_or_default();
        self.write(now.max(last + 1), levels)?;
        self.output.flush()
    }

    fn write(&mut self, now: Cycles, levels: u64) -> io::Result<()> {
        let code = |pin: u8| char::from(b'A' + pin);
        if self.written.is_none() {
            // sigrok makes a sample of every step, so the step is no finer than a cycle needs.
            writeln!(self.output, "$version Gridcade $end\n$timescale 10 ns $end")?;
            writeln!(self.output, "$scope module chip $end")?;
            for (pin, name) in &self.pins {
                writeln!(self.output, "$var wire 1 {} {name} $end", code(*pin))?;
            }
            writeln!(self.output, "$upscope $end\n$enddefinitions $end")?;
        }
        let (last, before) = self.written.unwrap_or((now, !levels));
        if now > last || self.written.is_none() {
            writeln!(self.output, "#{}", now * 25 / 4)?;
        }
        for &(pin, _) in &self.pins {
            if (before ^ levels) >> pin & 1 == 1 {
                writeln!(self.output, "{}{}", levels >> pin & 1, code(pin))?;
            }
        }
        self.written = Some((now.max(last), levels));
        Ok(())
    }
}
