//! OpenPGP's packets, and the numbers inside them. Whatever is cut short reads as None.

pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// A big-endian number of `size` bytes.
    pub fn number(&mut self, size: usize) -> Option<usize> {
        Some(self.take(size)?.iter().fold(0, |number, byte| number << 8 | usize::from(*byte)))
    }

    /// Bytes that follow their count, which takes `size` bytes.
    pub fn counted(&mut self, size: usize) -> Option<&'a [u8]> {
        let count = self.number(size)?;
        self.take(count)
    }

    /// A large number, which follows its count of bits.
    pub fn integer(&mut self) -> Option<&'a [u8]> {
        let bits = self.number(2)?;
        self.take(bits.div_ceil(8))
    }

    /// The next packet's tag and body.
    pub fn packet(&mut self) -> Option<(usize, &'a [u8])> {
        match self.number(1)? {
            header @ 0xc0.. => Some((header & 0x3f, self.sized()?)),
            header @ 0x80.. if header & 3 < 3 => Some((header >> 2 & 0xf, self.counted(1 << (header & 3))?)),
            _ => None,
        }
    }

    /// The body of a subpacket, or of a packet in the newer format.
    pub fn sized(&mut self) -> Option<&'a [u8]> {
        let length = match self.number(1)? {
            short @ ..192 => short,
            255 => self.number(4)?,
            high => ((high - 192) << 8) + self.number(1)? + 192,
        };
        self.take(length)
    }
}

pub fn packet(tag: u8, body: &[u8]) -> Option<Vec<u8>> {
    Some([&[0xc0 | tag, 255][..], &u32::try_from(body.len()).ok()?.to_be_bytes(), body].concat())
}

pub fn integer(bytes: &[u8]) -> Option<Vec<u8>> {
    let bytes = &bytes[bytes.iter().position(|byte| *byte != 0)?..];
    let bits = u32::try_from(bytes.len() * 8).ok()? - bytes[0].leading_zeros();
    Some([&u16::try_from(bits).ok()?.to_be_bytes(), bytes].concat())
}
