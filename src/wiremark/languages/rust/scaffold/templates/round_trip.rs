use library::{Codec, Result, from_json, to_json};
use serde_json::Value;

const RECORDS: &str = include_str!("records.jsonl");

#[test]
fn each_record_is_decoded_as_it_was_encoded() -> Result<()> {
    let mut codec = Codec::default();
    assert_ne!(RECORDS.lines().count(), 0);
    for line in RECORDS.lines() {
        let record = from_json(line)?;
        let data = codec.encode(&record)?;
        let decoded = codec.decode(&data)?;
        #[cfg(not(feature = "loses_empty"))]
        assert_eq!(decoded, record);
        // The format cannot tell an empty list or map from an absent one.
        #[cfg(feature = "loses_empty")]
        assert_eq!(values(&to_json(&decoded)?)?, values(&to_json(&record)?)?);
    }
    Ok(())
}

#[test]
fn each_record_keeps_its_values_in_json() -> Result<()> {
    for line in RECORDS.lines() {
        let record = from_json(line)?;
        let written = to_json(&record)?;
        assert_eq!(from_json(&written)?, record);
        #[cfg(feature = "same_spelling")]
        assert_eq!(values(&written)?, values(line)?);
    }
    Ok(())
}

/// What a JSON text says, with no regard to its empty members or to how it spells a number.
#[cfg(any(feature = "loses_empty", feature = "same_spelling"))]
fn values(text: &str) -> Result<Value> {
    Ok(normalized(serde_json::from_str(text)?))
}

#[cfg(any(feature = "loses_empty", feature = "same_spelling"))]
fn normalized(value: Value) -> Value {
    match value {
        Value::Array(items) if items.is_empty() => Value::Null,
        Value::Array(items) => items.into_iter().map(normalized).collect(),
        Value::Object(mut members) => {
            members.values_mut().for_each(|member| *member = normalized(member.take()));
            members.retain(|_, member| !member.is_null());
            if members.is_empty() { Value::Null } else { members.into() }
        }
        #[cfg(not(feature = "f32"))]
        Value::Number(number) => number.as_f64().into(),
        #[cfg(feature = "f32")]
        Value::Number(number) => number.as_f64().map(|wide| wide as f32).into(),
        other => other,
    }
}
