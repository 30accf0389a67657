//! A codec as criterion would time it. A module in a copy of the codec's build folder.

use crate::codec::Adapter;
use crate::{Root, floor};
use criterion::{Criterion, SamplingMode};
use std::hint::black_box;
use std::time::Duration;
use std::{env, fs, thread};

/// Off the main thread, since glibc's allocator takes locks only in a process with several.
pub fn main() {
    thread::spawn(measure).join().unwrap();
}

fn measure() {
    let record: Root = floor::read_record(&fs::read(env::var("RECORD").unwrap()).unwrap());
    let mut codec = Adapter::default();
    let data = codec.encode(&record).unwrap();
    codec.decode(&data).unwrap();

    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(700))
        .sample_size(10)
        .nresamples(1001);
    let mut group = criterion.benchmark_group("codec");
    // With samples of one size, their mean is the whole time over the number of calls.
    group.sampling_mode(SamplingMode::Flat);
    // `iter` drops each result inside the timer.
    match env::var("OPERATION").unwrap().as_str() {
        "encode" => group.bench_function("encode", |b| b.iter(|| codec.encode(black_box(&record)))),
        _ => group.bench_function("decode", |b| b.iter(|| codec.decode(black_box(&data)))),
    };
    group.finish();
}
