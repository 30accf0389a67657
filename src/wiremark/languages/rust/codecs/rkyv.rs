// /// wiremark
// wire_format = "rkyv"
// fixed_schema = "it finds a field by its offset, which an added field moves"
// version = "0.8.18"
// dependencies = ['rkyv = "=$version"']
// logical_types = true
// offers = ["peek", "reuse"]
// note = "it validates the whole record, even to peek"
//
// [types]
// # The bounds that the derive would infer from the fields never end for a recursive type.
// attributes = '''
// #[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
// #[rkyv(serialize_bounds(__S: rkyv::ser::Writer + rkyv::ser::Allocator,
//     __S::Error: rkyv::rancor::Source))]
// #[rkyv(deserialize_bounds(__D::Error: rkyv::rancor::Source))]
// #[rkyv(bytecheck(bounds(__C: rkyv::validation::ArchiveContext,
//     __C::Error: rkyv::rancor::Source)))]
// '''
// field = "#[rkyv(omit_bounds)]"
// ///

use crate::{Last, Result, Root};
use rkyv::api::high::to_bytes_in;
use rkyv::rancor::Error;
use rkyv::validation::{Validator, archive::ArchiveValidator, shared::SharedValidator};
use std::num::NonZeroUsize;

#[derive(Default)]
pub struct Adapter {
    buffer: Vec<u8>,
}

impl Adapter {
    pub fn encode(&mut self, root: &Root) -> Result<Vec<u8>> {
        self.buffer.clear();
        to_bytes_in::<_, Error>(root, &mut self.buffer)?;
        Ok(self.buffer.clone())
    }
    /// The bytes must start at a multiple of 16, as those of an `AlignedVec` do.
    pub fn decode(&mut self, data: &[u8]) -> Result<Root> {
        Ok(rkyv::deserialize::<Root, Error>(validated(data)?)?)
    }
    pub fn peek(&mut self, data: &[u8]) -> Result<Last> {
        let root = validated(data)?;
        Ok(Last::new(rkyv::deserialize::<_, Error>(last_field!(root))?))
    }
    pub fn encode_reuse<'a>(&mut self, root: &Root, out: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        Ok(to_bytes_in::<_, Error>(root, out)?)
    }
}

/// As `rkyv::access`, which sets no limit on depth, and so may overflow the stack.
fn validated(data: &[u8]) -> Result<&rkyv::Archived<Root>> {
    let bounds = ArchiveValidator::with_max_depth(data, NonZeroUsize::new(1024));
    let mut validator = Validator::new(bounds, SharedValidator::new());
    Ok(rkyv::api::access_with_context::<_, _, Error>(data, &mut validator)?)
}

#[cfg(feature = "logical")]
mod packed {
    use crate::logical::{Kind, Logical};
    use rkyv::rancor::{Fallible, Source};
    use rkyv::{Archive, Archived, Deserialize, Place, Serialize};

    /// `Deserialize` is a trait of the archived type, which must therefore be this crate's.
    #[derive(Archive, Serialize)]
    pub struct Packed<T>(T);

    impl<K: Kind<Packed: Archive>> Archive for Logical<K> {
        type Archived = ArchivedPacked<K::Packed>;
        type Resolver = PackedResolver<K::Packed>;

        fn resolve(&self, resolver: Self::Resolver, out: Place<Self::Archived>) {
            Packed(self.pack()).resolve(resolver, out);
        }
    }

    impl<S: Fallible + ?Sized, K: Kind<Packed: Serialize<S>>> Serialize<S> for Logical<K> {
        fn serialize(&self, out: &mut S) -> Result<Self::Resolver, S::Error> {
            Packed(self.pack()).serialize(out)
        }
    }

    impl<D, K: Kind<Packed: Archive>> Deserialize<Logical<K>, D> for ArchivedPacked<K::Packed>
    where
        D: Fallible<Error: Source> + ?Sized,
        Archived<K::Packed>: Deserialize<K::Packed, D>,
    {
        fn deserialize(&self, input: &mut D) -> Result<Logical<K>, D::Error> {
            Logical::unpack(self.0.deserialize(input)?).map_err(Source::new)
        }
    }
}
