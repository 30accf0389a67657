// /// wiremark
// wire_format = "bitcode"
// core = true
// version = "0.6.9"
// unsafe_if_recursive = "it has no limit on depth, and overflows the stack"
// dependencies = [
//     'bitcode = { version = "=$version", features = ["serde"] }',
//     'serde = { version = "=1.0.230", features = ["derive"] }',
// ]
// logical_types = true
// offers = ["reuse"]
// note = "its own derive cannot take a recursive schema, which goes by its slower serde route"
// types.attributes = '''
// #[cfg_attr(not(feature = "recursive"), derive(bitcode::Encode, bitcode::Decode))]
// #[cfg_attr(feature = "recursive", derive(serde::Serialize, serde::Deserialize))]
// '''
// ///

use crate::{Result, Root};

#[derive(Default)]
pub struct Adapter {
    #[cfg(not(feature = "recursive"))]
    buffer: bitcode::Buffer,
}

#[cfg(not(feature = "recursive"))]
impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        Ok(self.buffer.encode(root).to_vec())
    }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(self.buffer.decode(data)?)
    }
    pub fn encode_reuse(&mut self, root: &Root, _: &mut Vec<u8>) -> Result<&[u8]> {
        Ok(self.buffer.encode(root))
    }
}

#[cfg(feature = "recursive")]
impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        Ok(bitcode::serialize(root)?)
    }
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(bitcode::deserialize(data)?)
    }
    pub fn encode_reuse(&mut self, _: &Root, _: &mut Vec<u8>) -> Result<&[u8]> {
        Err("bitcode reuses no buffer for a recursive schema".into())
    }
}

#[cfg(all(feature = "logical", feature = "recursive"))]
serde_as_packed!();

/// bitcode knows no chrono, and its derive cannot convert a field. So this uses the traits that the
/// derive does, to write each value in the column of its packed form.
#[cfg(all(feature = "logical", not(feature = "recursive")))]
mod packed {
    use crate::logical::{Kind, Logical};
    use bitcode::__private::{Buffer, Decoder, Encoder, Result, View};
    use bitcode::{Decode, Encode};
    use std::num::NonZeroUsize;

    #[derive(Default)]
    pub struct Column<C>(C);

    impl<K: Kind<Packed: Encode>> Encode for Logical<K> {
        type Encoder = Column<<K::Packed as Encode>::Encoder>;
    }

    impl<'a, K: Kind<Packed: Decode<'a>>> Decode<'a> for Logical<K> {
        type Decoder = Column<<K::Packed as Decode<'a>>::Decoder>;
    }

    impl<K: Kind, C: Encoder<K::Packed>> Encoder<Logical<K>> for Column<C> {
        #[inline(always)]
        fn encode(&mut self, value: &Logical<K>) {
            self.0.encode(&value.pack());
        }
    }

    impl<'a, K: Kind, C: Decoder<'a, K::Packed>> Decoder<'a, Logical<K>> for Column<C> {
        #[inline(always)]
        fn decode(&mut self) -> Logical<K> {
            Logical::unpack(self.0.decode()).unwrap()
        }
    }

    impl<C: Buffer> Buffer for Column<C> {
        fn collect_into(&mut self, out: &mut Vec<u8>) {
            self.0.collect_into(out);
        }
        fn reserve(&mut self, count: NonZeroUsize) {
            self.0.reserve(count);
        }
    }

    impl<'a, C: View<'a>> View<'a> for Column<C> {
        fn populate(&mut self, input: &mut &'a [u8], count: usize) -> Result<()> {
            self.0.populate(input, count)
        }
    }
}
