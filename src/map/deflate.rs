//! Compressing a picture's rows, in the zlib format of RFC 1950 and 1951.
//!
//! zlib hashes every byte, and most of a map's are flat colour. This looks only where a match has
//! ended, and only in the few places where a drawing repeats itself.

const WINDOW: usize = 32_768;
const SHORTEST: usize = 4;
const LONGEST: usize = 258;
const HASH_BITS: u32 = 13;

/// After so many tokens, a block ends and the next has codes of its own.
const BLOCK: usize = 32_000;

const END_OF_BLOCK: usize = 256;
/// Both alphabets are numbered as one: literals and lengths, and from here on distances.
const DISTANCES: usize = 286;
const SYMBOLS: usize = DISTANCES + 30;
const LONGEST_CODE: u8 = 15;

/// A symbol, and the plain bits that follow it.
#[derive(Clone, Copy)]
struct Token {
    symbol: u16,
    bits: u8,
    extra: u16,
}

impl Token {
    fn plain(symbol: usize) -> Self {
        Self { symbol: symbol as u16, bits: 0, extra: 0 }
    }

    /// `value` in a range of symbols that begins at `first`, and has `1 << fine` of them for each
    /// doubling.
    fn ranged(first: usize, fine: u32, value: usize) -> Self {
        let bits = (value | 1 << fine).ilog2() - fine;
        let symbol = first + ((bits as usize) << fine) + (value >> bits);
        Self { symbol: symbol as u16, bits: bits as u8, extra: (value & ((1 << bits) - 1)) as u16 }
    }

    fn length(length: usize) -> Self {
        if length == LONGEST { Self::plain(285) } else { Self::ranged(257, 2, length - 3) }
    }

    fn distance(distance: usize) -> Self {
        Self::ranged(DISTANCES, 1, distance - 1)
    }
}

fn word(data: &[u8], at: usize) -> u64 {
    data[at..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

/// How many bytes from `at` on are the same as those `distance` before, up to [`LONGEST`].
#[inline]
fn matching(data: &[u8], at: usize, distance: usize) -> usize {
    let ahead = &data[at..data.len().min(at + LONGEST + 6)];
    let pairs = ahead.as_chunks().0.iter().zip(data[at - distance..].as_chunks().0);
    let mut length = 0;
    for (new, old) in pairs {
        let unlike = u64::from_le_bytes(*new) ^ u64::from_le_bytes(*old);
        if unlike != 0 {
            length += unlike.trailing_zeros() as usize / 8;
            break;
        }
        length += 8;
    }
    length.min(LONGEST)
}

/// The data as a zlib stream. `stride` is the length of a row.
pub fn zlib(data: &[u8], stride: usize) -> Vec<u8> {
    let mut writer = Writer::after(vec![0x78, 0x01]);
    let mut seen = vec![0_u32; 1 << HASH_BITS];
    let (mut at, mut tokens) = (0, Vec::with_capacity(BLOCK + 2));
    while at < data.len() {
        let next = word(data, at);
        let hash = (next << 16).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS);
        let since = at - std::mem::replace(&mut seen[hash as usize], at as u32) as usize;
        let (mut length, mut distance) = (0, 0);
        for back in [1, stride, since] {
            if (1..=WINDOW.min(at)).contains(&back) && word(data, at - back) as u32 == next as u32 {
                let found = matching(data, at, back);
                // A later candidate is further away, and so takes more bits to name.
                if found > length + 2 {
                    (length, distance) = (found, back);
                }
            }
        }
        if length >= SHORTEST {
            tokens.extend([Token::length(length), Token::distance(distance)]);
            at += length;
        } else {
            tokens.push(Token::plain(data[at].into()));
            at += 1;
        }
        if tokens.len() >= BLOCK {
            write_block(&mut writer, &mut tokens, false);
        }
    }
    write_block(&mut writer, &mut tokens, true);
    let mut bytes = writer.finish();
    bytes.extend(simd_adler32::adler32(&data).to_be_bytes());
    bytes
}

/// Packs codes of any length into bytes, the lowest bit first.
struct Writer {
    bytes: Vec<u8>,
    held: u64,
    count: u32,
}

impl Writer {
    fn after(bytes: Vec<u8>) -> Self {
        Self { bytes, held: 0, count: 0 }
    }

    fn put(&mut self, value: u32, bits: u32) {
        self.held |= u64::from(value) << self.count;
        self.count += bits;
        if self.count >= 32 {
            self.bytes.extend_from_slice(&(self.held as u32).to_le_bytes());
            (self.held, self.count) = (self.held >> 32, self.count - 32);
        }
    }

    /// Fills the last byte with zeros.
    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.held.to_le_bytes()[..self.count.div_ceil(8) as usize]);
        self.bytes
    }
}

/// Writes the tokens as a block with Huffman codes of its own, and clears them.
fn write_block(writer: &mut Writer, tokens: &mut Vec<Token>, is_last: bool) {
    tokens.push(Token::plain(END_OF_BLOCK));
    let mut counts = [0; SYMBOLS];
    tokens.iter().for_each(|token| counts[usize::from(token.symbol)] += 1);
    // Each alphabet needs at least two codes.
    [0, DISTANCES, DISTANCES + 1].into_iter().for_each(|symbol| counts[symbol] += 1);
    let codes = [codes(&counts[..DISTANCES]), codes(&counts[DISTANCES..])].concat();

    // Every code's length is given, in four bits, with no shorthand for repeats.
    let sizes = [(DISTANCES as u32 - 257, 5), (29, 5), (15, 4)];
    for (value, bits) in [(is_last.into(), 1), (2, 2)].into_iter().chain(sizes) {
        writer.put(value, bits);
    }
    (0..19).for_each(|nth| writer.put(if nth < 3 { 0 } else { 4 }, 3));
    codes.iter().for_each(|&(_, length)| writer.put(length.reverse_bits() >> 28, 4));
    for Token { symbol, bits, extra } in tokens.drain(..) {
        let (code, length) = codes[usize::from(symbol)];
        writer.put(code | u32::from(extra) << length, length + u32::from(bits));
    }
}

/// Each symbol's canonical Huffman code, ready to write, and its length.
fn codes(counts: &[u32]) -> Vec<(u32, u32)> {
    // Rare symbols are counted as commoner until no code is too long.
    let mut tries = (0..32).map(|doubling| code_lengths(counts, 1 << doubling));
    let lengths = tries.find(|all| all.iter().all(|&it| it <= LONGEST_CODE)).unwrap_or_default();
    let (mut codes, mut next) = (vec![(0, 0); counts.len()], 0_u32);
    for length in 1..=LONGEST_CODE {
        for (code, _) in codes.iter_mut().zip(&lengths).filter(|(_, own)| **own == length) {
            *code = (next.reverse_bits() >> (32 - length), length.into());
            next += 1;
        }
        next *= 2;
    }
    codes
}

/// By Huffman's method. A symbol that is used counts as used at `least` times.
fn code_lengths(counts: &[u32], least: u32) -> Vec<u8> {
    let used = counts.iter().enumerate().filter(|(_, count)| **count > 0);
    let mut ranks: Vec<usize> =
        used.map(|(symbol, &count)| count.max(least) as usize * SYMBOLS + symbol).collect();
    ranks.sort_unstable();
    // The leaves and then the branches, each of which are in order of weight.
    let mut weights: Vec<usize> = ranks.iter().map(|rank| rank / SYMBOLS).collect();
    let (mut leaf, mut branch, mut parents) = (0, ranks.len(), vec![0; 2 * ranks.len() - 1]);
    for parent in ranks.len()..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let is_leaf =
                leaf < ranks.len() && (branch == parent || weights[leaf] <= weights[branch]);
            let lightest = if is_leaf { &mut leaf } else { &mut branch };
            parents[*lightest] = parent;
            weight += weights[*lightest];
            *lightest += 1;
        }
        weights.push(weight);
    }
    let (mut depths, mut lengths) = (vec![0; parents.len()], vec![0; counts.len()]);
    (0..parents.len() - 1).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
    ranks.iter().zip(depths).for_each(|(rank, depth)| lengths[rank % SYMBOLS] = depth);
    lengths
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn inflated(zlib: &[u8]) -> Vec<u8> {
        let mut data = Vec::new();
        flate2::read::ZlibDecoder::new(zlib).read_to_end(&mut data).unwrap();
        data
    }

    #[test]
    fn flat_colour_takes_next_to_no_room() {
        for length in [0, 1, 7, 259, 3_000_000] {
            let packed = zlib(&vec![255; length], 1601);
            assert!(packed.len() < 200 + length / 500);
            assert_eq!(inflated(&packed), vec![255; length]);
        }
    }

    #[test]
    fn counts_that_would_need_long_codes_get_a_whole_set_of_short_ones() {
        let counts: Vec<u32> = (0..24).map(|doubling| 1 << doubling).collect();
        let shares = codes(&counts).into_iter().map(|(_, length)| 1 << (15 - length));
        assert_eq!(shares.sum::<u32>(), 1 << 15);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn zlib_reads_back_whatever_is_written(
            copies in prop::collection::vec((any::<u8>(), 0..16u32, 0..10u32, 0..40_000usize), 1..30_000),
            stride in 2..4098usize,
        ) {
            let mut data = Vec::new();
            for (byte, far, long, seed) in copies {
                data.push(byte);
                let distance = data.len().min(1 + seed % (2 << far));
                (0..seed % (1 << long)).for_each(|_| data.push(data[data.len() - distance]));
            }
            prop_assert!(inflated(&zlib(&data, stride)) == data);
        }
    }
}
