//! The Huffman-coded bits of a JPEG scan, as in ITU-T T.81, annexes F and G. `None` always means
//! that the file is damaged.

/// A Huffman table as a file has it: how many codes have each length, and their symbols in order.
#[derive(Clone, Copy, Default)]
pub struct Huffman<'f> {
    pub counts: &'f [u8],
    pub symbols: &'f [u8],
}

/// Which coefficients a scan holds, in zigzag order, and which of their bits.
#[derive(Clone, Copy)]
pub struct Selection {
    pub first: u32,
    pub last: u32,
    /// It adds one bit to values that earlier scans began.
    pub refines: bool,
    /// How many low bits are left to later scans.
    pub shift: u32,
}

/// The coefficients of one block that are kept.
pub struct Block<'b> {
    pub kept: &'b mut [i16],
    /// Where each coefficient is in `kept`. The place of one that is not kept is past its end.
    pub places: &'b [usize; 64],
    /// A bit for each coefficient, kept or not. Later scans cannot be read without these.
    pub nonzero: &'b mut u64,
}

impl Block<'_> {
    fn change(&mut self, nth: u32, to: impl FnOnce(i16) -> i16) {
        if let Some(value) = self.kept.get_mut(self.places[nth as usize]) {
            *value = to(*value);
        }
    }

    fn set(&mut self, nth: u32, value: i16) {
        *self.nonzero |= 1 << nth;
        self.change(nth, |_| value);
    }
}

/// A reader of one stretch of coded data, which ends at the next marker.
pub struct Bits<'f> {
    pub rest: &'f [u8],
    /// The bits in hand, from the top down.
    held: u64,
    count: u32,
    /// How many more blocks have no new coefficient in this selection.
    empty_blocks: u32,
    /// Each component's last mean, to which the next is relative.
    means: [i16; 4],
}

impl<'f> Bits<'f> {
    pub fn new(rest: &'f [u8]) -> Self {
        Self { rest, held: 0, count: 0, empty_blocks: 0, means: [0; 4] }
    }

    /// The next 16 bits, padded with zeros.
    fn peek(&mut self) -> u32 {
        while self.count < 16 {
            let (byte, rest) = match self.rest {
                [0xff, 0, rest @ ..] => (0xff, rest),
                [0xff, ..] | [] => break,
                [byte, rest @ ..] => (*byte, rest),
            };
            self.held |= u64::from(byte) << (56 - self.count);
            (self.count, self.rest) = (self.count + 8, rest);
        }
        (self.held >> 48) as u32
    }

    fn take(&mut self, bits: u32) -> Option<u32> {
        let value = self.peek() >> 16u32.checked_sub(bits)?;
        (self.count, self.held) = (self.count.checked_sub(bits)?, self.held << bits);
        Some(value)
    }

    fn signed(&mut self, bits: u32) -> Option<i16> {
        let value = self.take(bits)? as i32;
        Some(if 2 * value < 1 << bits { value + 1 - (1 << bits) } else { value } as i16)
    }

    fn symbol(&mut self, table: Huffman) -> Option<u32> {
        let (mut code, mut shorter) = (self.peek() as usize, 0);
        for (length, &count) in (1..=16).zip(table.counts) {
            let (nth, count) = (code >> (16 - length), usize::from(count));
            if nth < count {
                self.take(length)?;
                return table.symbols.get(shorter + nth).map(|&symbol| symbol.into());
            }
            (code, shorter) = (code - (count << (16 - length)), shorter + count);
        }
        None
    }

    /// Reads this scan's part of a block of the `nth` component. `tables` are for DC and AC.
    pub fn block(
        &mut self,
        nth: usize,
        selection: Selection,
        tables: [Huffman; 2],
        mut block: Block,
    ) -> Option<()> {
        if selection.first == 0 && selection.refines {
            let bit = self.take(1)? as i16;
            block.change(0, |mean| mean | bit << selection.shift);
        } else if selection.first == 0 {
            let bits = self.symbol(tables[0])?;
            self.means[nth] = self.means[nth].wrapping_add(self.signed(bits)?);
            block.set(0, self.means[nth] << selection.shift);
        }
        let selection = Selection { first: selection.first.max(1), ..selection };
        match selection.refines {
            _ if selection.last == 0 => Some(()),
            false => self.begin(selection, tables[1], block),
            true => self.refine(selection, tables[1], block),
        }
    }

    /// How many zeros come before the next coefficient, and its size in bits. If there is none,
    /// this sets `empty_blocks` instead.
    fn run(&mut self, table: Huffman) -> Option<(u32, u32)> {
        let symbol = self.symbol(table)?;
        let (zeros, bits) = (symbol >> 4, symbol & 15);
        if bits == 0 && zeros < 15 {
            self.empty_blocks = (1 << zeros) + self.take(zeros)?;
        }
        Some((zeros, bits))
    }

    fn begin(&mut self, selection: Selection, table: Huffman, mut block: Block) -> Option<()> {
        let mut nth = selection.first;
        while self.empty_blocks == 0 && nth <= selection.last {
            let (zeros, bits) = self.run(table)?;
            nth += zeros;
            if bits > 0 {
                block.set((nth < 64).then_some(nth)?, self.signed(bits)? << selection.shift);
            }
            nth += 1;
        }
        self.empty_blocks = self.empty_blocks.saturating_sub(1);
        Some(())
    }

    fn refine(&mut self, selection: Selection, table: Huffman, mut block: Block) -> Option<()> {
        // The coefficients that have not yet been passed.
        let mut ahead = u64::MAX << selection.first & u64::MAX >> (63 - selection.last);
        while self.empty_blocks == 0 && ahead != 0 {
            let (zeros, bits) = self.run(table)?;
            if self.empty_blocks > 0 {
                break;
            }
            let sign = if bits > 0 { 2 * self.take(1)? as i16 - 1 } else { 0 };
            let gaps = (0..zeros).fold(ahead & !*block.nonzero, |it, _| it & it.wrapping_sub(1));
            let passed = ahead & (gaps ^ gaps.wrapping_sub(1));
            self.correct(passed, selection, &mut block)?;
            if sign != 0 && gaps != 0 {
                block.set(gaps.trailing_zeros(), sign << selection.shift);
            }
            ahead &= !passed;
        }
        self.empty_blocks = self.empty_blocks.saturating_sub(1);
        self.correct(ahead, selection, &mut block)
    }

    /// Reads one more bit for each of these coefficients that is not zero.
    fn correct(&mut self, these: u64, selection: Selection, block: &mut Block) -> Option<()> {
        let mut left = these & *block.nonzero;
        while left != 0 {
            let step = (self.take(1)? as i16) << selection.shift;
            block.change(left.trailing_zeros(), |it| it.wrapping_add(it.signum() * step));
            left &= left - 1;
        }
        Some(())
    }
}
