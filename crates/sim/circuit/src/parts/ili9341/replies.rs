//! What the read commands answer over SPI.

use super::Registers;

/// The bits of a byte, from the top.
fn byte(bits: [bool; 8]) -> u8 {
    bits.into_iter()
        .fold(0, |byte, bit| byte << 1 | u8::from(bit))
}

impl Registers {
    /// Gives whether the command is one that answers.
    pub(super) fn prepare_reply(&mut self) -> bool {
        let Some(mut reply) = self.answer() else {
            return false;
        };
        // Modules follow 0xD9, which is in no datasheet, and drivers rely on it.
        if let Some(index) = self.reply_index.take() {
            reply = vec![reply.get(index).copied().unwrap_or(0)];
        } else if matches!(self.command, 0x04 | 0x09) {
            // These begin with one dummy clock.
            let bits = reply
                .iter()
                .fold(0u64, |bits, &byte| bits << 8 | u64::from(byte));
            reply = (bits << 7).to_be_bytes()[7 - reply.len()..].into();
        }
        self.reply = reply.into_iter().rev().collect();
        true
    }

    fn answer(&self) -> Option<Vec<u8>> {
        let (is_awake, scrolls) = (self.woke_at.is_some(), self.scroll_start.is_some());
        let (format, is_normal) = (if self.is_16_bit { 5 } else { 6 }, !self.is_partial);
        let &Self {
            is_idle,
            is_partial,
            is_on,
            is_inverted,
            tears,
            ..
        } = self;
        let modes = byte([
            is_awake, is_idle, is_partial, is_awake, is_normal, is_on, false, false,
        ]);
        let image = byte([
            scrolls,
            false,
            is_inverted,
            false,
            false,
            false,
            false,
            false,
        ]);
        Some(match self.command {
            0x04 => vec![0; 3],
            0x09 => vec![
                modes & 0x80 | self.orientation >> 1 & 0x7E,
                format << 4 | modes >> 3 & 0x0F,
                image | modes & 0x04 | u8::from(tears) << 1,
                0,
            ],
            0x0A => vec![modes],
            0x0B => vec![self.orientation],
            0x0C => vec![format],
            0x0D => vec![image],
            0x0E => vec![u8::from(tears) << 7],
            0x0F => vec![0xC0 * u8::from(is_awake)],
            // The scan line. The glass is drawn in no time.
            0x45 => vec![0; 3],
            0x52 | 0x54 | 0x56 => vec![self.backlight[usize::from(self.command - 0x52) / 2]],
            0x5F => vec![self.backlight[3]],
            0xD3 => vec![0, 0, 0x93, 0x41],
            0xDA..=0xDC => vec![0],
            _ => return None,
        })
    }
}
