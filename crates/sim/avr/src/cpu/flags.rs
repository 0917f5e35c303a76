//! The arithmetic, and the flags that it leaves.
//!
//! Most flags are overwritten unread. So an instruction only keeps what they follow from, and
//! whoever reads one works it out.

/// C, Z, N, V, S and H.
#[derive(Clone, Copy)]
pub(super) struct Flags {
    /// C, as 0 or 1.
    carry: u32,
    /// Z is set if this is zero.
    result: u8,
    /// The result as if the operands were signed and nothing could overflow. Its bit 7 is N and its
    /// sign is S. V is set if it does not fit a byte, which is when bits 7 and 8 differ.
    signed: i32,
    /// The operands and the result, exclusive-ored. That gives the carry into each bit, so bit 4 is H.
    carries: u8,
}

fn signed(byte: u8) -> i32 {
    byte.cast_signed().into()
}

impl Flags {
    /// From the low six bits of SREG.
    #[inline(always)]
    pub fn unpack(sreg: u8) -> Self {
        let bit = |bit: u8| i32::from(sreg >> bit & 1);
        Self {
            carry: (sreg & 1).into(),
            result: !sreg & 2,
            signed: bit(2) << 7 | (bit(2) ^ bit(3)) << 8 | bit(4) << 31,
            carries: sreg >> 1,
        }
    }

    #[inline(always)]
    pub fn pack(self) -> u8 {
        let (negative, overflow) = (
            self.signed >> 5 & 4,
            (self.signed >> 4 ^ self.signed >> 5) & 8,
        );
        let signs = (negative | overflow) as u8 | u8::from(self.is_less()) << 4;
        self.carry as u8 | u8::from(self.is_zero()) << 1 | signs | self.carries << 1 & 0x20
    }

    #[inline(always)]
    pub fn has_carry(self) -> bool {
        self.carry != 0
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.result == 0
    }

    #[inline(always)]
    pub fn is_less(self) -> bool {
        self.signed < 0
    }

    #[inline(always)]
    pub fn add(&mut self, a: u8, b: u8, with_carry: bool) -> u8 {
        let carry = if with_carry { self.carry } else { 0 };
        let sum = u32::from(a).wrapping_add(b.into()).wrapping_add(carry);
        *self = Self {
            carry: sum >> 8,
            result: sum as u8,
            signed: signed(a)
                .wrapping_add(signed(b))
                .wrapping_add_unsigned(carry),
            carries: a ^ b ^ sum as u8,
        };
        sum as u8
    }

    /// With the carry, Z stays set only if it was, so that it covers a number of several bytes.
    #[inline(always)]
    pub fn subtract(&mut self, a: u8, b: u8, with_carry: bool) -> u8 {
        let (carry, earlier) = if with_carry {
            (self.carry, self.result)
        } else {
            (0, 0)
        };
        let difference = u32::from(a).wrapping_sub(b.into()).wrapping_sub(carry);
        *self = Self {
            carry: difference >> 31,
            result: difference as u8 | earlier,
            signed: signed(a)
                .wrapping_sub(signed(b))
                .wrapping_sub_unsigned(carry),
            carries: a ^ b ^ difference as u8,
        };
        difference as u8
    }

    /// `adiw`, or with a negative `step`, `sbiw`.
    #[inline(always)]
    pub fn add_to_word(&mut self, word: u16, step: i32) -> u16 {
        let sum = i32::from(word).wrapping_add(step);
        self.carry = (sum >> 16 & 1) as u32;
        self.result = (sum | sum >> 8) as u8;
        self.signed = i32::from(word.cast_signed()).wrapping_add(step) >> 8;
        sum as u16
    }

    /// `inc` and `dec`, which leave the carries alone.
    #[inline(always)]
    pub fn count(&mut self, byte: u8, step: i32) -> u8 {
        self.signed = signed(byte).wrapping_add(step);
        self.result = self.signed as u8;
        self.result
    }

    #[inline(always)]
    pub fn logic(&mut self, result: u8) -> u8 {
        self.count(result, 0)
    }

    #[inline(always)]
    pub fn complement(&mut self, byte: u8) -> u8 {
        self.carry = 1;
        self.logic(!byte)
    }

    /// `top` is the new bit 7, in its place. V is N xor C, so S is C.
    #[inline(always)]
    pub fn shift_right(&mut self, byte: u8, top: u8) -> u8 {
        self.carry = (byte & 1).into();
        self.result = byte >> 1 | top;
        self.signed = self.carry.cast_signed().wrapping_neg() << 8 | i32::from(top);
        self.result
    }

    #[inline(always)]
    pub fn rotate_right(&mut self, byte: u8) -> u8 {
        self.shift_right(byte, (self.carry << 7) as u8)
    }

    /// The fractional multiplications have a `shift` of one.
    #[inline(always)]
    pub fn multiply(&mut self, a: i32, b: i32, shift: u8) -> u16 {
        let product = a.wrapping_mul(b) as u16;
        let result = product << shift;
        (self.carry, self.result) = ((product >> 15).into(), (result | result >> 8) as u8);
        result
    }
}
