// A codec as Google Benchmark would time it. Each result is destroyed inside the loop.
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <memory>

#include "adapter.h"
#include "records.h"
#include "worker.h"

// A service calls its codec through a pointer, from another file. Were the codec a local of the
// loop, the compiler could keep its buffer's state in registers from one record to the next.
__attribute__((noipa)) std::string encoded(Adapter& codec, const Root& value) {
  return codec.encode(value);
}

__attribute__((noipa)) Root decoded(Adapter& codec, const std::string& data) {
  return codec.decode(data);
}

static void encode(benchmark::State& state) {
  const auto codec = std::make_unique<Adapter>();
  const Root& value = worker::records[0];
  for (auto _ : state) {
    std::string data = encoded(*codec, value);
    benchmark::DoNotOptimize(data);
  }
}
BENCHMARK(encode)->UseRealTime()->Unit(benchmark::kNanosecond);

static void decode(benchmark::State& state) {
  const auto codec = std::make_unique<Adapter>();
  const std::string data = encoded(*codec, worker::records[0]);
  for (auto _ : state) {
    Root value = decoded(*codec, data);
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
