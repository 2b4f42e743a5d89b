//! Text as zlib, for the positions and log entries that are most of a game's size.

use std::io::{Read, Write};

use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use flate2::{Compress, Compression, Decompress, FlushDecompress};

/// zlib looks back 32 KiB. With a little less than that before it, each part of a text is in reach
/// of the same part of one like it.
const DICTIONARY: usize = 28 << 10;
/// Of a stream that names a dictionary.
const HEADER: usize = 6;

fn dictionary(like: &str) -> &[u8] {
    &like.as_bytes()[..like.len().min(DICTIONARY)]
}

/// It is the smaller for what it shares with `like`, without which it cannot then be unpacked.
pub fn pack(text: &str, like: Option<&str>) -> std::io::Result<Vec<u8>> {
    let mut packer = Compress::new(Compression::default(), true);
    if let Some(like) = like.filter(|like| !like.is_empty()) {
        packer.set_dictionary(dictionary(like))?;
    }
    let mut packing = ZlibEncoder::new_with_compress(Vec::new(), packer);
    packing.write_all(text.as_bytes())?;
    packing.finish()
}

/// `None` if it is damaged, or was packed like some other text.
pub fn unpack(packed: &[u8], like: Option<&str>) -> Option<String> {
    let (mut unpacker, (header, rest)) = (Decompress::new(true), packed.split_at_checked(HEADER)?);
    let asked = unpacker.decompress(header, &mut [0], FlushDecompress::None).err();
    let mut unpacking = match asked.and_then(|error| error.needs_dictionary()) {
        Some(_) => {
            unpacker.set_dictionary(dictionary(like?)).ok()?;
            ZlibDecoder::new_with_decompress(rest, unpacker)
        }
        None => ZlibDecoder::new(packed),
    };
    let mut text = String::new();
    unpacking.read_to_string(&mut text).ok().map(|_| text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_comes_back_whole_or_not_at_all() {
        let first: String = (0..9000).map(|n| format!("Héros {},", n * n % 977)).collect();
        let next = first.replacen("Héros 4,", "Superb", 1);
        let (alone, beside) = (pack(&next, None).unwrap(), pack(&next, Some(&first)).unwrap());
        assert!(beside.len() < alone.len());
        for (packed, like) in [(&alone, None), (&alone, Some(&*first)), (&beside, Some(&first))] {
            assert_eq!(unpack(packed, like).as_ref(), Some(&next));
            let mut flipped = packed.clone();
            flipped[packed.len() / 2] ^= 1;
            for damaged in [&flipped[..], &packed[..packed.len() / 2], &[]] {
                assert_eq!(unpack(damaged, like), None);
            }
        }
        assert_eq!([unpack(&beside, None), unpack(&beside, Some(&next))], [None, None]);
        assert_eq!(unpack(&pack("", None).unwrap(), None).unwrap(), "");
    }
}
