//! A character display: an HD44780 on its own pins, or behind an I2C backpack.

mod backpack;
mod hd44780;
mod parallel;

use super::{Described, I2cSlave, Spec};
use crate::{circuit::Context, netlist::Attributes};
use backpack::Backpack;
pub(crate) use hd44780::meaning;
use parallel::ParallelLcd;

const USUAL_ADDRESS: u8 = 0x27;

pub(super) fn spec<const COLUMNS: usize, const ROWS: usize>(
    attributes: &mut Attributes,
) -> Described {
    Ok(sized([COLUMNS, ROWS], attributes)?.into_display(""))
}

fn sized(size: [usize; 2], attributes: &mut Attributes) -> Described {
    if attributes.choice("pins", ["full", "i2c"])? == 0 {
        let pins = "VSS VDD V0 RS RW E D0 D1 D2 D3 D4 D5 D6 D7 A K";
        return Ok(Spec::new(pins, move |wires| ParallelLcd::new(wires, size)));
    }
    let address = attributes.address(USUAL_ADDRESS)?;
    Ok(Spec::new("GND VCC SDA SCL", move |wires| {
        let make = move |context: &Context| {
            Box::new(Backpack::new(context.now, size, &context.quirks)) as _
        };
        I2cSlave::new(wires, "VCC", address, Box::new(make))
    }))
}
