// A codec as Google Benchmark would time it. Each result is destroyed inside the loop.
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "adapter.h"
#include "records.h"
#include "worker.h"

static void encode(benchmark::State& state) {
  Adapter codec;
  const Root& value = worker::records[0];
  for (auto _ : state) {
    std::string data = codec.encode(value);
    benchmark::DoNotOptimize(data);
  }
}
BENCHMARK(encode)->UseRealTime()->Unit(benchmark::kNanosecond);

static void decode(benchmark::State& state) {
  Adapter codec;
  const std::string data = codec.encode(worker::records[0]);
  for (auto _ : state) {
    Root value = codec.decode(data);
    benchmark::DoNotOptimize(value);
  }
}
BENCHMARK(decode)->UseRealTime()->Unit(benchmark::kNanosecond);

int main(int count, char** arguments) {
  std::ifstream record(std::getenv("RECORD"), std::ios::binary);
  worker::load_records({std::string(std::istreambuf_iterator<char>(record), {})});
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
