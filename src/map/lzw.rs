//! A GIF frame's compression. With so few colours, the table of strings can be a plain array, which
//! is several times as quick as the `gif` crate's tree.

use super::bits::Writer;

/// A palette entry has so many bits.
const BITS: u32 = 7;
const CLEAR: u16 = 1 << BITS;
const END: u16 = CLEAR + 1;
const CODES: usize = 4096;

/// The size of an entry, and then the codes. Every entry must be below 128.
pub fn compress(entries: &[u8]) -> Vec<u8> {
    // The code for each string with each entry added to it, and the places that hold one.
    let (mut longer, mut filled) = (vec![0_u16; CODES << BITS], Vec::with_capacity(CODES));
    // A reader's table is one string behind.
    let width = |filled: &[usize]| (usize::from(END) + filled.len()).ilog2() + 1;
    let mut writer = Writer::after(vec![BITS as u8]);
    writer.put(CLEAR.into(), width(&filled));
    let mut string = entries.first().map_or(CLEAR, |&first| first.into());
    for &entry in entries.iter().skip(1) {
        let place = usize::from(entry) * CODES + usize::from(string);
        if longer[place] != 0 {
            string = longer[place];
            continue;
        }
        writer.put(string.into(), width(&filled));
        filled.push(place);
        (longer[place], string) = (END + filled.len() as u16, entry.into());
        if usize::from(longer[place]) == CODES - 1 {
            writer.put(CLEAR.into(), width(&filled));
            filled.drain(..).for_each(|place| longer[place] = 0);
        }
    }
    writer.put(string.into(), width(&filled));
    filled.push(0);
    writer.put(END.into(), width(&filled));
    writer.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gif_reader_reads_back_frames_that_end_at_any_width_of_code() {
        let noise = |nth: u32| (nth.wrapping_mul(nth).wrapping_mul(0x9e37_79b9) >> 25) as u8;
        let lengths = (1..140).chain(380..400).chain([5_000, 60_000]);
        for (length, run) in
            lengths.map(|length| (length, 1)).chain([(60_000, 9), (60_000, 60_000)])
        {
            let entries: Vec<u8> = (0..length).map(|nth| noise(nth / run)).collect();
            let (width, buffer) = (length as u16, compress(&entries).into());
            let frame = gif::Frame { width, height: 1, buffer, ..gif::Frame::default() };
            let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[0; 3 << BITS]).unwrap();
            encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
            let gif = encoder.into_inner().unwrap();
            let mut options = gif::DecodeOptions::new();
            options.check_lzw_end_code(true);
            let mut decoder = options.read_info(&gif[..]).unwrap();
            assert_eq!(*decoder.read_next_frame().unwrap().unwrap().buffer, entries);
        }
    }
}
